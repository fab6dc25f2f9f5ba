//! A story's sentences, sorted into those that promise something and those that present the input.

use crate::statement::signature::WordList;

/// In bytes. A stray backtick must not make one sentence of a whole page.
const LONGEST_SENTENCE: usize = 2000;

const PROMISES: [&str; 5] = [
    "guaranteed/guarantee/guarantees",
    "may/can/safely assume",
    "input/inputs/tests/testcases/cases/data is/are/will~be/has~been/have~been? generated/designed/given such/so/in~a~way/in~such",
    "will always/never/fit/not~exceed/be~in~the~range",
    "there will be no/at~most/at~least/exactly/only",
];

/// What begins the task, after which a sentence no longer speaks of the input.
const TASK: &str = "return/returns/find/determine/compute/calculate/check/count/write/design/implement\
    /construct/build/remove/delete/sort/reverse/rotate/convert/merge/group/partition/split/rearrange\
    /reorder/replace/add/insert/move/swap/modify/generate/output/print/choose/select/pick/consider/flatten\
    /format/repeatedly/recover/restore/reconstruct/transform/perform/apply/make/create/your/you~need/you~must/you~should/you~have~to/you~want/we~want";

pub struct Story {
    sentences: Vec<String>,
}

/// Without the marks that a page's editor leaves, and with `x_(i1)` as one word.
pub fn cleaned(text: &str) -> String {
    let text = text.replace('\u{200b}', "").replace("``", "").replace("^()", "").replace("^{}", "");
    let mut pieces = text.split("_(");
    let mut plain = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        match piece.split_once(')') {
            // A comparison in there was lowered by mistake.
            Some((inside, rest))
                if inside.chars().all(char::is_alphanumeric) || inside.contains('<') =>
            {
                plain += &format!("_{inside}{rest}")
            }
            _ => plain += &format!("_({piece}"),
        }
    }
    plain.trim().to_owned()
}

/// "A subarray is …" only explains a word. But what a sentence is, is said of the input.
fn is_definition(words: &WordList) -> bool {
    let start = words.end_of("note/recall? :/that? a/an", 0);
    start.is_some_and(|start| {
        !words.has("sentence/sentences/is~given/is~represented~by")
            && (start..start + 6).any(|at| words.word(at) == "is")
    })
}

impl Story {
    pub fn of(paragraphs: &[String]) -> Self {
        let mut sentences = Vec::new();
        for paragraph in paragraphs.iter().map(|paragraph| cleaned(paragraph)) {
            let mut sentence = String::new();
            for piece in paragraph.split_inclusive(". ") {
                sentence += piece;
                let goes_on = ["i.e. ", "e.g. ", ".. "].iter().any(|end| piece.ends_with(end));
                if !goes_on && sentence.matches('`').count().is_multiple_of(2)
                    || sentence.len() > LONGEST_SENTENCE
                {
                    sentences.push(std::mem::take(&mut sentence).trim().to_owned());
                }
            }
            sentences.extend((!sentence.is_empty()).then_some(sentence));
        }
        Self { sentences }
    }

    pub fn sentences(&self) -> &[String] {
        &self.sentences
    }

    /// Those that guarantee something, and the items of a list that such a one leads in to.
    pub fn promises(&self) -> impl Iterator<Item = &String> {
        let mut is_in_list = false;
        self.sentences.iter().filter(move |sentence| {
            let words = WordList::of(sentence);
            let is_promise = PROMISES.iter().any(|promise| words.has(promise))
                && !words.has("optimally/infinite/unlimited");
            is_in_list &= words.end_of(TASK, 0).is_none();
            let leads_in = is_promise && sentence.ends_with(':');
            is_in_list |= leads_in;
            (is_promise || is_in_list) && !leads_in
        })
    }

    /// Each sentence that says how the input is, with its words before the task begins.
    pub fn presentations(&self) -> impl Iterator<Item = (&String, WordList<'_>)> {
        let mut is_in_rules = false;
        self.sentences.iter().filter_map(move |sentence| {
            let words = WordList::of(sentence);
            let gives = words.has("you are/'~re also/now? given") || words.end_of("also/now? ,? given", 0).is_some();
            let task = (1..words.count()).find(|&at| words.end_of(&format!(",/; and/then? {TASK}"), at).is_some());
            let before = WordList::of(words.part(0..task.unwrap_or(words.count())));
            let is_rule = words.end_of(&format!("{TASK}/if/otherwise/for~example/when/after/in~one/in~each"), 0).is_some()
                || before.has("can/may/will/we/you/cannot") && !before.has("reach/visit/reached/travel/you~have")
|| before.has("not necessarily") && !before.has("but")
|| is_definition(&words)
|| before.has("if/must/should/called/considered/defined/said/answer/output/result/resulting/returns/return/operation/operations/move");
            // What a definition or a task lists after its colon is part of it.
            is_in_rules &= !gives;
            let is_presented = gives || !is_rule && !is_in_rules;
            is_in_rules |= sentence.ends_with(':') && (is_rule || task.is_some());
            is_presented.then_some((sentence, before))
        })
    }
}
