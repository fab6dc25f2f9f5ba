//! Pictures of a solved row. Read `scene.rs` first: it turns the work into layers and markers that
//! fit a viewport. `terminal.rs`, `svg/` and `html/` each draw that scene as text.

mod axes;
pub mod html;
mod markup;
mod palette;
mod scene;
mod slots;
pub mod svg;
pub mod terminal;

pub use scene::Mode;
