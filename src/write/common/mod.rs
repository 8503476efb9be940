//! What the formats share.

pub mod cut;
pub mod fonts;
pub mod grid;
pub mod holes;
pub mod prepare;
pub mod runs;
pub mod stream;
pub mod text;
