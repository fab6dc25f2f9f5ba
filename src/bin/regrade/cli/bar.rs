//! Progress on standard error, if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::model::progress::Progress;
use crate::model::text::shorten;

/// It clears itself when dropped.
pub struct Bar {
    bar: ProgressBar,
    /// It counts files, and not runs.
    is_for_class: bool,
}

pub fn start() -> Bar {
    Bar::of(1)
}

impl Bar {
    pub fn of(files: usize) -> Self {
        let is_for_class = files > 1;
        let template = match is_for_class {
            true => "{spinner} {bar:20} {pos} of {len}, {prefix}: {wide_msg} {elapsed}",
            false => "{spinner} {wide_msg} {pos} runs, {elapsed}",
        };
        let style = ProgressStyle::with_template(template)
            .unwrap_or_else(|_| ProgressStyle::default_spinner());
        let bar =
            ProgressBar::new(files as u64).with_style(style).with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(120));
        Self { bar, is_for_class }
    }

    pub fn next_file(&self, name: &str) {
        self.bar.set_prefix(shorten(name, 30));
        self.bar.inc(self.is_for_class.into());
    }
}

impl Progress for Bar {
    fn stage(&self, name: String) {
        self.bar.set_message(name);
    }

    fn tick(&self) {
        self.bar.inc((!self.is_for_class).into());
    }
}
