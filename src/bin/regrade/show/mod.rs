//! Shows a solved row. A [`crate::model::work::Work`] comes in, and text goes out: words for a
//! terminal, JSON, CSV or a picture. Read `explain.rs` first. It puts together a picture from
//! `draw/`, the steps in `words.rs`, and the proof from `reason/`.

pub mod contest;
pub mod csv;
pub mod draw;
pub mod explain;
pub mod json;
pub mod page;
mod reason;
mod refusal;
pub mod style;
mod words;
