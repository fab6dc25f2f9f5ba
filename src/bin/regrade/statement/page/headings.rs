//! What a heading says of the text under it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Story,
    Input,
    Output,
    Constraints,
    /// Samples, whose halves have headings of their own.
    Examples,
    SampleInput,
    SampleOutput,
    Notes,
    Interaction,
    /// Solutions, tags and whatever else a page has after its statement.
    Afterword,
}

const HEADINGS: [(Section, &str); 10] = [
    (Section::Story, "problem|statement|description|task|story|background|legend|question"),
    (Section::Input, "input|input output"),
    (Section::Output, "output|print"),
    (Section::Constraints, "constraint|limit|restriction|bound|input constraint|input limit"),
    (
        Section::Examples,
        "example|sample|sample test|sample case|sample test case|sample input output",
    ),
    (Section::SampleInput, "sample input|example input|input example|input sample|test input"),
    (
        Section::SampleOutput,
        "sample output|example output|output example|output sample|test output|expected output|\
         output sample input",
    ),
    (
        Section::Notes,
        "note|notice|explanation|sample explanation|explanation sample|hint|scoring|subtask|\
         partial score|grading|follow up|followup|output detail|input detail|clarification",
    ),
    (Section::Interaction, "interaction|interaction protocol|sample interaction"),
    (
        Section::Afterword,
        "solution|editorial|tutorial|approach|tag|topic|related topic|similar question|\
         discussion|seen this question in a real interview before",
    ),
];

/// Words that a heading may have or lack: "The Input Format", "Problem Statement".
const FILLERS: [&str; 13] = [
    "the",
    "of",
    "for",
    "and",
    "format",
    "specification",
    "data",
    "file",
    "standard",
    "section",
    "problem",
    "task",
    "description",
];

/// The section that a line opens, and what follows its colon, as in `Input: n = 3`.
pub fn heading(line: &str) -> Option<(Section, &str)> {
    let (name, rest) = line.split_once([':', '：']).unwrap_or((line, ""));
    if name.len() > 80 {
        return None;
    }
    // A remark in brackets, a number and the caption of a button are no part of the name.
    let name = name.split('(').next()?.trim().trim_end_matches("Copy").to_lowercase();
    if name.contains(['=', ',', '"', '`']) {
        return None;
    }
    let all = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let all = Vec::from_iter(all.map(|word| word.strip_suffix('s').unwrap_or(word)));
    let telling = all.iter().copied().filter(|word| !FILLERS.contains(word) && !word.is_empty());
    let name = match Vec::from_iter(telling).join(" ") {
        name if name.is_empty() => all.last()?.to_string(),
        name => name,
    };
    // Its spelling is often wrong, and what is under it matters most.
    let is_misspelt = name.starts_with("constra") && !name.contains(' ');
    let name = if is_misspelt { "constraint" } else { &name };
    let found = HEADINGS.iter().find(|(_, names)| names.split('|').any(|one| one == name))?;
    Some((found.0, rest.trim()))
}

impl Section {
    /// Only a statement has these, so they show where on a page it is.
    pub fn is_telling(self) -> bool {
        use Section::*;
        matches!(self, Input | Output | Constraints | SampleInput | SampleOutput)
    }
}
