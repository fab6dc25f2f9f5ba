//! Makes inputs that are legal by construction.
//!
//! A description is compiled to a [`plan::Plan`]. A builder walks its layout, keeps the range that
//! each value may still take, and asks a source what it wishes for. There are three sources: a
//! random taste, an odometer that goes through every input, and a draft that is to be mended.

pub mod axes;
mod bounds;
mod build;
mod columns;
mod compile;
pub mod draft;
pub mod interval;
mod layout;
mod narrow;
pub mod networks;
pub mod numbers;
pub mod odometer;
pub mod plan;
mod recipe;
mod roles;
#[cfg(test)]
pub mod samples;
pub mod search;
pub mod shapes;
pub mod shrink;
pub mod sizing;
mod space;
mod state;
mod taken;
pub mod taste;
#[cfg(test)]
mod tests;
mod translate;
mod unlike;
pub mod vary;

pub use recipe::Recipe;
pub use space::InputSpace;
