//! Every system call that the standard library does not offer on all platforms.
//!
//! A [`Launch`] comes in, and a [`Process`] goes out, which can be awaited, measured and ended with
//! all that it started. Read `launch.rs` first, for the terms that every platform shares.
//!
//! The list of exports below is all that a platform must supply, and `portable.rs` supplies it from
//! the standard library alone. Unix replaces that with `process.rs` and the files that it uses.
//! `linux/` adds confinement and measures a process while it runs; `plain_unix.rs` stands in for it
//! on macOS and the BSDs. A new platform replaces the stand-ins in the same way, item by item.

#![allow(unsafe_code)]

#[cfg(unix)]
mod child;
#[cfg(unix)]
mod files;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
// The stand-ins are compiled wherever they can be, so that they cannot rot.
#[cfg(unix)]
#[cfg_attr(target_os = "linux", allow(dead_code))]
mod plain_unix;
#[cfg_attr(unix, allow(dead_code))]
mod portable;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod signals;

pub use launch::{Launch, Usage};
#[cfg(target_os = "linux")]
pub use linux::{end_strays, is_system_path, nameless_file, why_unconfinable};
#[cfg(not(unix))]
pub use portable::{
    PortableProcess as Process, fatal_signal, is_executable, is_readable_within, is_same_file,
    is_segmentation_fault, keeping_hang_up_ignored, open_unless_link, status_of,
    take_charge_of_children,
};
#[cfg(not(target_os = "linux"))]
pub use portable::{end_strays, is_system_path, nameless_file, why_unconfinable};
#[cfg(unix)]
pub use {
    files::{is_executable, is_readable_within, is_same_file, open_unless_link},
    process::{Process, take_charge_of_children},
    signals::{fatal_signal, is_segmentation_fault, keeping_hang_up_ignored, status_of},
};
