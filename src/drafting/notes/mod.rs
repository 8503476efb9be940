//! Lines and text that are drawn around a model.

pub mod callouts;
pub mod centre_lines;
pub mod color_bar;
pub mod cutting_line;
pub mod dimensions;
pub mod holes;
pub mod labels;
pub mod marks;
pub mod parts_list;
pub mod plot_box;
mod symbols;
mod ticks;
