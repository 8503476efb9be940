//! Lines and text that are drawn around a model.

pub mod centre_lines;
pub mod color_bar;
pub mod cutting_line;
pub mod dimensions;
pub mod labels;
pub mod marks;
