//! Boils a sanitizer's report down to the error and the user's own line.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Mutex;

use crate::model::text::shorten;

/// The error on one line, and then the line of `text` where it happened, if that can be found.
pub fn finding(executable: &OsString, report: &str, source: &Path, text: &str) -> Option<String> {
    let (at, error) = report.lines().enumerate().find_map(|(at, line)| Some((at, error(line)?)))?;
    let rest = Vec::from_iter(report.lines().skip(at));
    let error = match error {
        Error::Undefined(what) => format!("undefined behaviour: {what}"),
        Error::Assertion(condition) => library_error(condition),
        Error::Address(name) => memory_error(name, &rest)?,
    };
    let stack = rest.iter().skip_while(|line| !line.starts_with('@'));
    let stack = Vec::from_iter(stack.map_while(|line| line.strip_prefix('@')).take(32));
    let named = rest[0]
        .split_once(": runtime error")
        .and_then(|(place, _)| line_in(place.rsplit_once(':')?.0, source));
    let number = named.or_else(|| {
        symbolised(executable, &stack).lines().find_map(|place| line_in(place, source))
    });
    let place = number.and_then(|number| {
        let code = shorten(text.lines().nth(number.checked_sub(1)?)?.trim(), 160);
        Some(format!("\n{}:{number}: {code}", source.display()))
    });
    Some(error + &place.unwrap_or_default())
}

enum Error<'a> {
    Undefined(&'a str),
    Assertion(&'a str),
    Address(&'a str),
}

fn error(line: &str) -> Option<Error<'_>> {
    let after = |mark| line.split_once(mark).map(|(_, rest)| rest);
    let condition = || after("Assertion '")?.strip_suffix("' failed.");
    let name = || after("ERROR: AddressSanitizer: ")?.split([' ', ':']).next();
    let undefined = after(": runtime error: ").map(Error::Undefined);
    undefined.or_else(|| condition().map(Error::Assertion)).or_else(|| name().map(Error::Address))
}

fn library_error(condition: &str) -> String {
    let meaning = match condition {
        _ if condition.contains("size()") => "an index is outside its container",
        _ if condition.contains("empty()") => "an item is taken from an empty container",
        _ => "the standard library is misused",
    };
    format!("{meaning} (the library's check `{condition}` failed)")
}

/// `None` for what the sanitizer brings on itself: it needs more stack and memory than the program.
fn memory_error(name: &str, report: &[&str]) -> Option<String> {
    let meaning = match name {
        "heap-buffer-overflow" => "outside a block of allocated memory",
        "global-buffer-overflow" => "outside a global array",
        "stack-buffer-overflow" | "stack-buffer-underflow" | "dynamic-stack-buffer-overflow" => {
            "outside a local array"
        }
        "heap-use-after-free" => "of memory that was freed or moved",
        "stack-use-after-scope" | "stack-use-after-return" => "of a variable that no longer exists",
        "SEGV" | "BUS" | "unknown-crash" => "at an address that is not the program's",
        "attempting" => return Some("memory is freed twice, or was never allocated".into()),
        "negative-size-param" => {
            return Some("a negative size is given to a memory function".into());
        }
        _ if name.ends_with("-param-overlap") => {
            return Some(format!("the two ranges of a copy overlap ({name})"));
        }
        _ => return None,
    };
    let has = |word| report.iter().take(4).any(|line| line.contains(word));
    let access = if has("WRITE") { "a write" } else { "a read" };
    let after = |line: &&str| {
        let (_, rest) = line
            .split_once("right of global variable '")
            .or(line.split_once("after global variable '"))?;
        Some(format!(", past the end of `{}`", rest.split('\'').next()?))
    };
    let array = report.iter().find_map(after).unwrap_or_default();
    Some(format!("{access} {meaning}{array} ({name})"))
}

/// The line of a `file:line`, if the file is the user's.
fn line_in(place: &str, source: &Path) -> Option<usize> {
    let (file, line) = place.rsplit_once(':')?;
    let is_users = Path::new(file).file_name() == source.file_name();
    line.split(' ').next()?.parse().ok().filter(|_| is_users)
}

/// A `file:line` for each frame. Shrinking meets one stack again and again, so answers are kept.
fn symbolised(executable: &OsString, stack: &[&str]) -> String {
    static KNOWN: Mutex<BTreeMap<(OsString, String), String>> = Mutex::new(BTreeMap::new());
    // Shared libraries lie far higher, and move from run to run.
    let own = Vec::from_iter(stack.iter().copied().filter(|address| address.len() <= 10));
    let look_up = || {
        let mut command = Command::new("addr2line");
        command.args(["-i".as_ref(), "-e".as_ref(), executable.as_os_str()]).args(&own);
        let output = command.stdin(Stdio::null()).output();
        output
            .map(|output| String::from_utf8_lossy(&output.stdout).into_owned())
            .unwrap_or_default()
    };
    let Ok(mut known) = KNOWN.lock() else { return look_up() };
    known.entry((executable.clone(), own.join(" "))).or_insert_with(look_up).clone()
}
