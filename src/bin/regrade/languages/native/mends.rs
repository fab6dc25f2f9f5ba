//! Mends for C and C++ that was written for Windows, where Codeforces runs.

use crate::languages::mends::{FailedBuild, Mend};
use crate::languages::text::scan::{self, CodeToken, SourceEdit};

pub const WINDOWS_NAMES: Mend =
    (windows_names, "names that only Windows has, such as `%I64d` and `scanf_s`, were respelled");
pub const WINDOWS_HEADERS: Mend = (windows_headers, "headers that only Windows has were left out");
pub const WINDOWS_SPELLINGS: Mend =
    (windows_spellings, "a header's name was respelled, since only Windows takes it as it is");
pub const TAKEN_NAMES: Mend = (
    taken_names,
    "a variable was renamed, since this system's C library has its name; your judge's may too",
);

/// Windows' names, which Codeforces has, and ours for them.
const RESPELLINGS: [(&str, &str); 7] = [
    ("__int64", "long long"),
    ("scanf_s", "scanf"),
    ("printf_s", "printf"),
    ("_getchar_nolock", "getchar"),
    ("_putchar_nolock", "putchar"),
    ("_fread_nolock", "fread"),
    ("_fwrite_nolock", "fwrite"),
];

/// It waits for no complaint, since `%I64d` compiles here and means something else.
fn windows_names(failed: &FailedBuild) -> Vec<SourceEdit> {
    let source = failed.source;
    let is_users = |name: &str| {
        source.macros().any(|tokens| tokens[0].is(name)) || source.has(&format!("long {name}"))
    };
    let change = |token: &CodeToken| match token.string() {
        Some(text) => (text.contains('%') && text.contains("I64"))
            .then(|| token.becomes(token.text.replace("I64", "ll"))),
        None => {
            let (_, ours) = RESPELLINGS.iter().find(|(name, _)| token.is(name))?;
            (!is_users(&token.text)).then(|| token.becomes(ours.to_string()))
        }
    };
    let tokens = source.tokens.iter().chain(source.macros().flatten());
    tokens.filter(|_| !cfg!(windows)).filter_map(change).collect()
}

/// The header that the compiler did not find, and the directive that names it.
fn missing_header<'a>(failed: &FailedBuild<'a>) -> Option<(String, &'a [CodeToken])> {
    failed.source.directives.iter().filter(|line| line[0].is("include")).find_map(|line| {
        let header = scan::joined(&line[1..]).trim_matches(['<', '>', '"']).to_owned();
        let is_missing = failed.says(&format!(" {header}: No such, '{header}' file not found"));
        (is_missing && !header.is_empty()).then_some((header, &line[..]))
    })
}

fn windows_headers(failed: &FailedBuild) -> Vec<SourceEdit> {
    let is_known = |header: &str| {
        let mut known = "windows.h conio.h intrin.h tchar.h stdafx.h pch.h".split(' ');
        known.any(|known| header.eq_ignore_ascii_case(known))
    };
    let line = missing_header(failed).filter(|(header, _)| is_known(header));
    line.into_iter().flat_map(|(_, line)| line).map(CodeToken::blanked).collect()
}

/// Such as `<Bits\stdc++.h>`.
fn windows_spellings(failed: &FailedBuild) -> Vec<SourceEdit> {
    let line = missing_header(failed).filter(|(_, line)| line[1].is("<"));
    let respelled = |token: &CodeToken| {
        let text = token.text.to_lowercase().replace('\\', "/");
        (text != token.text).then(|| token.becomes(text))
    };
    line.into_iter().flat_map(|(_, line)| line).filter_map(respelled).collect()
}

/// Unix declares these beside the standard's names, and Codeforces' Windows does not.
fn taken_names(failed: &FailedBuild) -> Vec<SourceEdit> {
    let source = failed.source;
    let is_taken = |token: &&CodeToken| {
        token.is_any("y0 y1 yn j0 j1 jn index rindex gamma link pipe sync dup pause nice")
            && failed.complaint.unwrap_or_default().lines().any(|line| {
                line.contains("as different kind")
                    && line.split(|c: char| !c.is_alphanumeric()).any(|word| token.is(word))
            })
    };
    let tokens = source.tokens.iter().chain(source.macros().flatten());
    tokens.filter(is_taken).map(|token| token.becomes(format!("{}_", token.text))).collect()
}
