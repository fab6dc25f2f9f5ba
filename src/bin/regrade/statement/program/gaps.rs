//! What the samples and the layout add to the statement's own rules.

use std::collections::BTreeSet;

use super::atoms::{AtomKind, atoms, is_among, symbols};
use super::claims::{Duty, InputClaim};
use super::fit::{Sighting, Sightings};
use super::names::Naming;
use super::outline::StatementText;
use super::phrases::{Noun, noun};
use super::pieces::{Piece, PieceKind, has_word, joined, pieces, unfolded};
use super::proposal::{Slot, SlotForm, all_slots};
use crate::description::as_sum;
use crate::description::lost_power;
use crate::model::failure::Refusal;
use crate::statement::rules::Sentences;

/// What a total is held to where the statement would allow more than can be generated.
const TOTAL: &str = "10^6";

/// How many sentences, from the one that brings in a value, may still be about it.
const NEAR_SENTENCES: usize = 4;
const VERBS: &str =
    "is are has have consists consist contains contain do does don't doesn't can will";

/// Which values are strings or reals, how long the strings are, and where positions start.
pub fn facts(slots: &[Slot], naming: &Naming, seen: &Sightings) -> Vec<InputClaim> {
    let mut lines = Vec::new();
    for slot in all_slots(slots) {
        let Some(own) = naming.all.iter().find(|own| Some(own.name.as_str()) == slot.name()) else {
            continue;
        };
        let (name, sighting) = (&own.name, seen.get(&own.name).cloned().unwrap_or_default());
        match (&slot.form, sighting.integers(), decimal_places(&sighting)) {
            (SlotForm::Letters(_, length), ..) => {
                lines.extend([format!("string({name})"), format!("|{name}| = {}", length.text)])
            }
            (_, None, Some(places)) if !own.is_text => {
                lines.push(format!("decimal({name}, {places})"))
            }
            (_, integers, _) if own.is_text || integers.is_none() => {
                lines.push(format!("string({name})"))
            }
            _ => {}
        }
        if own.numbering.as_ref().is_some_and(|numbering| numbering.first == "0") {
            lines.push(format!("indexed({name}, 0)"));
        }
    }
    let guessed = all_slots(slots).into_iter().filter_map(|slot| match &slot.form {
        SlotForm::Row(name, length) if length.is_guess => Some((name, &length.text)),
        _ => None,
    });
    let confess = |(name, length): (&String, &String)| InputClaim {
        text: String::new(),
        duty: Duty::Confess(
            name.clone(),
            format!(
                "{name} has the length that the statement gives. That was not read, so `{name}[{length}]` is taken from the samples."
            ),
        ),
    };
    lines.into_iter().map(InputClaim::plain).chain(guessed.map(confess)).collect()
}

/// The most that any token has, if all are decimals and some have a point.
fn decimal_places(sighting: &Sighting) -> Option<usize> {
    let places = |token: &String| {
        let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
        whole.parse::<i128>().ok().filter(|_| fraction.bytes().all(|c| c.is_ascii_digit()))?;
        Some(fraction.len())
    };
    sighting
        .tokens
        .iter()
        .map(places)
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .max()
        .filter(|&most| most > 0)
}

/// A string is as long as a value that is called a length, if the samples always have it so.
pub fn lengths(text: &StatementText, naming: &Naming, seen: &Sightings) -> Vec<InputClaim> {
    let is_length = |name: &&String| {
        let own = naming.all.iter().find(|own| own.name == **name);
        own.and_then(|own| text.sentences.get(own.sentence))
            .is_some_and(|sentence| sentence.contains("length"))
    };
    let strings = naming.all.iter().filter(|own| own.is_text);
    let length = |name: &String| {
        Some(format!("|{name}| = {}", seen.get(name)?.lengths.iter().find(is_length)?))
    };
    strings.filter_map(|own| length(&own.name)).map(InputClaim::plain).collect()
}

/// A claim that would let inputs be generated, where `refusal` points at a value of the layout.
/// It keeps to what the samples show, since more may not be legal.
pub fn mend(
    refusal: &Refusal,
    text: &StatementText,
    naming: &Naming,
    slots: &[Slot],
    seen: &Sightings,
    tried: &[InputClaim],
) -> Option<InputClaim> {
    let (cause, name) = (&refusal.cause, &refusal.excerpt.as_ref()?.text);
    let is_new = |claim: &InputClaim| tried.iter().all(|other| other.text != claim.text);
    if cause.starts_with("an input could have more than") {
        let note = |text: String| InputClaim {
            duty: Duty::Note(format!(
                "the largest inputs would be too large to make, so {text} is added"
            )),
            text,
        };
        let is_text = |name: &str| {
            seen.get(name).is_some_and(|seen| seen.integers().is_none())
                || naming.all.iter().any(|own| own.name == name && own.is_text)
                || tried.iter().any(|claim| claim.text.contains(&format!("{name} in [")))
        };
        return totals(slots, &is_text)
            .into_iter()
            .map(|total| note(format!("{total} <= {TOTAL}")))
            .find(is_new);
    }
    let strays = stray_bounds(name, text, naming).chain(stray_predicates(name, text, naming));
    if let Some(bound) = strays
        .map(InputClaim::plain)
        .filter(is_new)
        .find(|claim| Sentences::read(&[&claim.text]).is_read(0))
    {
        return Some(bound);
    }
    let sighting = seen.get(name)?;
    let confess = |what: String, text: String| InputClaim {
        duty: Duty::Confess(
            name.clone(),
            format!("{what}. That was not read, so `{text}` is taken from the samples."),
        ),
        text,
    };
    if cause.ends_with("no alphabet") {
        let is_quoted = |letter: char| {
            text.sentences[..text.constraints.end]
                .iter()
                .any(|sentence| sentence.contains(&format!("`{letter}`")))
        };
        if sighting.tokens.iter().all(|token| token.chars().all(is_quoted)) {
            let text = alphabet(name, sighting, text);
            let duty = Duty::Note(format!(
                "{text} is taken from the samples, whose every character the statement quotes"
            ));
            return Some(InputClaim { text, duty }).filter(is_new);
        }
        return Some(confess(
            format!("{name} has only characters that the statement allows"),
            alphabet(name, sighting, text),
        ))
        .filter(is_new);
    }
    let is_length = cause.starts_with("the length of");
    let is_row = all_slots(slots).iter().any(
        |slot| matches!(&slot.form, SlotForm::Row(own, _) if own == name && !slot.fills_lines()),
    );
    let measured = match (is_length, is_row) {
        (true, true) => format!("|{name}[i]|"),
        (true, false) => format!("|{name}|"),
        (false, _) => name.clone(),
    };
    let (least, most) = extremes(sighting, is_length)?;
    // Values that reach n and never pass it are likely to number n things.
    let ceiling = sighting
        .ceilings
        .iter()
        .find(|(_, is_reached)| *is_reached && !is_length && is_among(&least, "0 1"));
    let length = sighting.lengths.first().filter(|_| is_length && most != "1");
    let bound = match (length, ceiling) {
        (Some(length), _) => format!("{measured} = {length}"),
        _ if cause.ends_with("no lower bound") => format!("{least} <= {measured}"),
        (_, Some((ceiling, _))) => format!("{least} <= {measured} <= {ceiling}"),
        _ if least == most && (sighting.tokens.len() > 1 || most == "1") => {
            format!("{measured} = {most}")
        }
        _ if cause.ends_with("no upper bound") => format!("{measured} <= {most}"),
        _ => format!("{least} <= {measured} <= {most}"),
    };
    let claim = match is_length && (most == "1" || length.is_some()) {
        true => InputClaim {
            duty: Duty::Note(format!("{bound} is taken from the samples")),
            text: bound,
        },
        false => confess(format!("{measured} is within the statement's bounds"), bound),
    };
    Some(claim).filter(is_new)
}

/// The least and the greatest of its values, or of their lengths.
fn extremes(sighting: &Sighting, of_lengths: bool) -> Option<(String, String)> {
    let lengths = sighting.tokens.iter().map(|token| token.chars().count() as i128);
    if let Some(values) = of_lengths.then(|| lengths.collect()).or(sighting.integers()) {
        return Some((number(*values.iter().min()?), number(*values.iter().max()?)));
    }
    let mut reals: Vec<f64> =
        sighting.tokens.iter().map(|token| token.parse().ok()).collect::<Option<_>>()?;
    reals.sort_by(f64::total_cmp);
    Some((reals.first()?.to_string(), reals.last()?.to_string()))
}

/// The chains that bound `name` inside sentences which were not read as a whole.
fn stray_bounds<'a>(
    name: &'a str,
    text: &'a StatementText,
    naming: &'a Naming,
) -> impl Iterator<Item = String> {
    (0..text.constraints.end).rev().flat_map(move |at| {
        let is_wanted = move |formula: &Piece| {
            let names: Option<Vec<_>> =
                symbols(&formula.text).iter().map(|symbol| naming.find(symbol, at)).collect();
            let is_chain =
                atoms(&formula.text).iter().filter(|atom| atom.kind == AtomKind::Relation).count()
                    > 1;
            is_chain && names.is_some_and(|names| names.iter().any(|own| own.name == name))
        };
        let formulas = unfolded(&text.sentences[at]).into_iter().filter(is_wanted);
        formulas.map(move |formula| naming.respell(&formula.text, at))
    })
}

/// What the sentences around the one that brings in `name` say of a subject that may be it, as in
/// "Each title has at most 20 letters".
fn stray_predicates(name: &str, text: &StatementText, naming: &Naming) -> Vec<String> {
    let Some(own) = naming.all.iter().find(|own| own.name == name) else { return Vec::new() };
    let mut all = Vec::new();
    for at in (own.sentence..text.input.end).take(NEAR_SENTENCES).chain(text.constraints.clone()) {
        let words = pieces(&text.sentences[at]);
        let names_another =
            |piece: &Piece| piece.name().is_some_and(|symbol| symbol.stem != own.stem);
        let verbs = (1..words.len())
            .filter(|&verb| words[verb].is(VERBS) && !words[..verb].iter().any(names_another));
        let is_spare = !has_word(&words, "if when sum total")
            && !Sentences::read(&[&text.sentences[at]]).is_read(0);
        for verb in verbs.filter(|_| is_spare) {
            let is_letter = words[..verb]
                .iter()
                .any(|word| noun(word) == Some(Noun::Letter) || noun(word) == Some(Noun::Letters));
            let subject =
                if is_letter { format!("each character of ${name}$") } else { format!("${name}$") };
            let is_end =
                |piece: &Piece| piece.is("denoting representing where") || piece.is_mark("—");
            let predicate = words[verb..].iter().take_while(|piece| !is_end(piece));
            let predicate = joined(predicate.filter(|piece| piece.kind != PieceKind::Aside));
            all.push(format!("{subject} {}", naming.respell(predicate.trim_end_matches(','), at)));
        }
    }
    all
}

/// So that 105 is not refused as a power that lost its exponent.
fn number(value: i128) -> String {
    match lost_power(value) {
        Some(_) => format!("({})", as_sum(value)),
        None => value.to_string(),
    }
}

/// The samples' words if the statement quotes each, and else their characters.
fn alphabet(name: &str, sighting: &Sighting, text: &StatementText) -> String {
    let words = BTreeSet::from_iter(&sighting.tokens);
    let sentences = &text.sentences[text.input.start..text.constraints.end];
    let is_quoted =
        |word: &&String| sentences.iter().any(|sentence| sentence.contains(&format!("`{word}`")));
    if words.len() > 1 && words.iter().all(is_quoted) && words.iter().any(|word| word.len() > 1) {
        return format!(
            "{name} in {{{}}}",
            Vec::from_iter(words.iter().map(|word| format!("{word:?}"))).join(", ")
        );
    }
    let letters = BTreeSet::from_iter(words.iter().flat_map(|word| word.chars()));
    let escaped = |letter: &char| {
        if "\\]-^[,'\"`$".contains(*letter) { format!("\\{letter}") } else { letter.to_string() }
    };
    format!("{name} in [{}]", String::from_iter(letters.iter().map(escaped)))
}

/// The amounts that make an input large, innermost first.
fn totals(slots: &[Slot], is_text: &impl Fn(&str) -> bool) -> Vec<String> {
    let mut all = Vec::new();
    for slot in slots {
        let SlotForm::Repeat(count, alternatives) = &slot.form else { continue };
        for inner in alternatives.iter().flatten() {
            for total in totals(std::slice::from_ref(inner), is_text) {
                all.extend([total.clone(), format!("sum({total})")]);
            }
            let length = match &inner.form {
                SlotForm::Row(_, length)
                | SlotForm::Letters(_, length)
                | SlotForm::Repeat(length, _) => length.text.clone(),
                SlotForm::Value(name) if is_text(name) => format!("|{name}|"),
                SlotForm::Value(_) | SlotForm::Fixed(_) => continue,
            };
            all.extend([format!("sum({length})"), format!("({})*({length})", count.text)]);
        }
    }
    all
}
