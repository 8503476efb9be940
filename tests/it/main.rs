//! Tests that run the real binary. They are one crate, because each crate is linked on its own.

mod batches;
mod choosing;
mod formats;
mod make;
mod shell;
mod support;
mod writers;
