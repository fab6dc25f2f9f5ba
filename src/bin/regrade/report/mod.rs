//! The working, written out for people, scripts and spreadsheets.

pub mod csv;
pub mod explain;
pub mod json;
pub mod page;
mod reasons;
