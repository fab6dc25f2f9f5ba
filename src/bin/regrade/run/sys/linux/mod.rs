//! What only Linux can do: confine a process, start it cheaply, and measure it while it runs.
//!
//! A launch comes in, and the id of a started child goes out. Read `spawn.rs` first. The child
//! confines itself just before it becomes the program (`sandbox.rs`): Landlock limits the files
//! and processes that it can reach (`file_rules.rs`), and seccomp closes the system calls that
//! Landlock does not govern (`call_filter.rs`). `descendants.rs` measures it and all that it starts.

mod call_filter;
mod descendants;
mod file_rules;
mod sandbox;
mod spawn;

pub use descendants::{Descendants, end_strays, own_peak};
pub use file_rules::is_system_path;
pub use sandbox::why_unconfinable;
pub use spawn::{adopt_orphans, exit_notice, nameless_file, spawn};
