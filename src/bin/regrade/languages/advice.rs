//! Remedies for faults in the set-up, which are not the solution's. Each language lists its own.

use std::path::Path;

use super::text::files;
use super::text::source::Source;

/// Words that a message must all have, and the remedy. In it, `FILE` stands for the source, and
/// `NAME` for the module that the message quotes.
pub type Advice = (&'static [&'static str], &'static str);

const CONFINED: &str = "it reaches for something beyond its own code and its input, such as another \
    file, a variable or the network, and solutions are confined. If you trust it, give --trusted";
/// How the runtimes word a refusal by the system, and a variable that is not set.
const DENIALS: &str = "Permission denied, permission denied, not permitted, PermissionDenied, \
    AccessDenied, EACCES, EPERM, environ[, NotPresent";

/// Whether a tool's message has any of these signs, which have a comma and a space between them.
pub fn says(message: &str, signs: &str) -> bool {
    signs.split(", ").any(|sign| message.contains(sign))
}

pub fn matching(table: &[Advice], message: &str, source: &Source) -> Option<String> {
    let (signs, advice) =
        table.iter().find(|(signs, _)| signs.iter().all(|s| message.contains(s)))?;
    let name = message.split_once(signs[0]).and_then(|(_, rest)| rest.split('\'').nth(1));
    let name = name.and_then(|name| name.split('.').next()).unwrap_or("NAME");
    Some(advice.replace("NAME", name).replace("FILE", &source.shown.display().to_string()))
}

/// The remedy, if confinement may be why a run that wrote `message` went wrong.
pub fn for_confinement(message: &str, source: &Source) -> Option<String> {
    let exists = |name: &str| Path::new(name).is_absolute() && Path::new(name).is_file();
    // A file that lies beside the original is missing from beside the copy.
    let mut missing = message.lines().filter(|line| line.to_lowercase().contains("no such file"));
    let is_confined = says(message, DENIALS)
        || missing.any(|line| line.split('\'').any(exists))
        || files::opened_for_reading(source).iter().any(|name| exists(name));
    is_confined.then(|| CONFINED.into())
}
