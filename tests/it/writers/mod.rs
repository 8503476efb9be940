//! The output formats, read back by other programs.

mod agreement;
mod by_hand;
mod curves;
mod drawings;
mod dxf;
mod pages;
mod text;
