//! Layouts that a statement may mean, before the samples have had their say.

use crate::description::grammar::Term;

/// How many of the likeliest proposals each step keeps, so that their number cannot explode.
const MOST_PROPOSALS: usize = 120;
/// A layout that goes further than this against the words would fit only by chance.
const MOST_DOUBT: u32 = 4;

/// How long a row is, or how often a repeat comes.
#[derive(Clone, Debug)]
pub struct Amount {
    pub text: String,
    pub term: Term,
    /// Whether no words gave it, so that only the samples bear it out.
    pub is_guess: bool,
}

#[derive(Clone, Debug)]
pub struct Slot {
    pub form: SlotForm,
    /// `None` until the words or a sample settle it.
    pub begins_line: Option<bool>,
    /// Whether a row has one value to a line.
    pub is_column: Option<bool>,
}

#[derive(Clone, Debug)]
pub enum SlotForm {
    Value(String),
    Row(String, Amount),
    /// A string of a known length.
    Letters(String, Amount),
    Fixed(String),
    /// Several alternatives each begin with a fixed word.
    Repeat(Amount, Vec<Vec<Slot>>),
}

impl Slot {
    pub fn new(form: SlotForm) -> Self {
        let begins_line = matches!(form, SlotForm::Repeat(..)).then_some(true);
        Self { form, begins_line, is_column: None }
    }

    pub fn name(&self) -> Option<&str> {
        match &self.form {
            SlotForm::Value(name) | SlotForm::Row(name, _) | SlotForm::Letters(name, _) => {
                Some(name)
            }
            SlotForm::Fixed(_) | SlotForm::Repeat(..) => None,
        }
    }

    pub fn fills_lines(&self) -> bool {
        matches!(self.form, SlotForm::Repeat(..)) || self.is_column == Some(true)
    }
}

/// Every slot, at any depth, in order.
pub fn all_slots(slots: &[Slot]) -> Vec<&Slot> {
    let mut all = Vec::new();
    for slot in slots {
        all.push(slot);
        if let SlotForm::Repeat(_, alternatives) = &slot.form {
            all.extend(alternatives.iter().flat_map(|body| all_slots(body)));
        }
    }
    all
}

pub fn layout_text(slots: &[Slot]) -> String {
    let mut text = String::new();
    for (at, slot) in slots.iter().enumerate() {
        if at > 0 {
            let is_apart =
                slot.begins_line == Some(true) || slot.fills_lines() || slots[at - 1].fills_lines();
            text += if is_apart { "; " } else { " " };
        }
        text += &match &slot.form {
            SlotForm::Value(name) | SlotForm::Letters(name, _) => name.clone(),
            SlotForm::Row(name, length) if slot.fills_lines() => {
                format!("{} {{ {name} }}", length.text)
            }
            SlotForm::Row(name, length) => format!("{name}[{}]", length.text),
            SlotForm::Fixed(word) if word.bytes().all(|c| c.is_ascii_digit()) => word.clone(),
            SlotForm::Fixed(word) => format!("\"{word}\""),
            SlotForm::Repeat(count, alternatives) => {
                let bodies = Vec::from_iter(alternatives.iter().map(|body| layout_text(body)));
                format!("{} {{ {} }}", count.text, bodies.join(" | "))
            }
        };
    }
    text
}

#[derive(Clone, Debug, Default)]
pub struct Proposal {
    /// How far it goes against the statement's words. 0 is what they plainly say.
    pub doubt: u32,
    pub slots: Vec<Slot>,
}

/// The ways to read one stretch of the input, likeliest first.
#[derive(Clone, Debug, Default)]
pub struct Proposals(pub Vec<Proposal>);

impl Proposals {
    /// The stretch is empty.
    pub fn blank(doubt: u32) -> Self {
        Self(vec![Proposal { doubt, slots: Vec::new() }])
    }

    pub fn one(doubt: u32, form: SlotForm) -> Self {
        Self(vec![Proposal { doubt, slots: vec![Slot::new(form)] }])
    }

    pub fn or(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self.0.retain(|proposal| proposal.doubt <= MOST_DOUBT);
        self.0.sort_by_key(|proposal| proposal.doubt);
        self.0.truncate(MOST_PROPOSALS);
        self
    }

    pub fn then(&self, next: &Self) -> Self {
        let pairs_at = |doubt| {
            let pairs =
                self.0.iter().flat_map(|first| next.0.iter().map(move |second| (first, second)));
            pairs.filter(move |(first, second)| first.doubt + second.doubt == doubt)
        };
        let join = |(first, second): (&Proposal, &Proposal)| Proposal {
            doubt: first.doubt + second.doubt,
            slots: [&first.slots[..], &second.slots].concat(),
        };
        Self((0..=MOST_DOUBT).flat_map(pairs_at).take(MOST_PROPOSALS).map(join).collect())
    }

    pub fn doubted(self, by: u32) -> Self {
        self.then(&Self::blank(by))
    }

    pub fn repeated(self, count: &Amount) -> Self {
        let bodies = self.0.into_iter().filter(|body| !body.slots.is_empty());
        let repeat = |Proposal { doubt, slots }| Proposal {
            doubt,
            slots: vec![Slot::new(SlotForm::Repeat(count.clone(), vec![slots]))],
        };
        Self(bodies.map(repeat).collect())
    }

    pub fn on_a_new_line(mut self) -> Self {
        for first in self.0.iter_mut().filter_map(|proposal| proposal.slots.first_mut()) {
            first.begins_line = Some(true);
        }
        self
    }
}
