//! The parameters that a statement's samples show, and the values that they give each.

use super::declarations::declared;
use crate::description::Description;
use crate::description::input::Input;
use crate::model::call::{Kind, Method, Parameter, Signature};
use crate::model::failure::{Failure, Notes, Result, quoted};
use crate::model::value::{self, TypedValue};
use crate::statement::page::Statement;
use crate::statement::signature::{WordList, innermost, node_kind, shape_of};

const DESCRIBE_IT: &str = "describe the problem with --constraints, and leave the statement out";

pub struct FunctionSample {
    /// Its input and its output.
    pub texts: (String, String),
    names: Vec<Option<String>>,
    /// For a class, the list of methods and the list of their arguments.
    values: Vec<TypedValue>,
}

impl FunctionSample {
    fn of((input, output): &(String, String)) -> Result<Self> {
        let plain = |text: &str| {
            let text = text.replace(['“', '”'], "\"").replace('−', "-").replace('\u{200b}', "");
            text.trim_end().trim_end_matches(['.', ';']).to_owned() + "\n"
        };
        // Some statements pass a null to a method that takes nothing.
        let input =
            if input.starts_with("[\"") { input.replace("[null]", "[]") } else { input.clone() };
        let texts = (plain(&input), plain(output));
        let (names, values) = value::arguments(&texts.0)?.into_iter().unzip();
        Ok(Self { texts, names, values })
    }

    /// Each call's name and arguments, the constructor's first. Nothing unless it is a class's sample.
    fn calls(&self) -> Option<Vec<(String, Vec<TypedValue>)>> {
        let ([names, arguments], [None, None]) = (&self.values[..], &self.names[..]) else {
            return None;
        };
        let (names, arguments) = (names.items()?, arguments.items()?);
        let call = |(name, arguments): (&TypedValue, &TypedValue)| {
            let TypedValue::Text(name) = name else { return None };
            Some((name.clone(), arguments.items()?.into_owned()))
        };
        let calls: Vec<_> = names.iter().zip(&*arguments).map(call).collect::<Option<_>>()?;
        (calls.len() > 1 && names.len() == arguments.len()).then_some(calls)
    }
}

/// The signature, with every kind known, and the samples that show it. `text` is the whole statement.
pub fn read(
    statement: &Statement,
    text: &str,
    solution: Option<&Signature>,
    notes: &mut Notes,
) -> Result<(Signature, Vec<FunctionSample>)> {
    let (mut samples, mut fault) = (Vec::<FunctionSample>::new(), None);
    for (texts, number) in statement.samples.iter().zip(1..) {
        match FunctionSample::of(texts) {
            Ok(sample)
                if samples.first().is_none_or(|one| one.values.len() == sample.values.len()) =>
            {
                samples.push(sample);
            }
            other => {
                notes.push(format!(
                    "sample {number} could not be read as arguments, and is left out"
                ));
                fault = fault.or(other.err().map(|why| why.in_file(&format!("sample {number}"))));
            }
        }
    }
    let Some(first) = samples.first() else {
        return Err(fault.unwrap_or(Failure::new("this statement has no sample", DESCRIBE_IT)));
    };
    let text = WordList::of(text);
    if text.has("n~-~ary/quad~-~tree/multilevel/random~pointer/Node~.~random/Node~.~neighbors") {
        let help = "a function may take numbers, strings, lists, a ListNode or a TreeNode";
        return Err(Failure::new("this problem has a kind of node of its own", help));
    }
    let signature = match first.calls() {
        Some(_) => class(&samples, &statement.story, &text, solution)?,
        None => {
            let name = |(name, at): (&Option<String>, usize)| {
                name.clone().or_else(|| Some(solution?.parameters.get(at)?.name.clone()))
            };
            let names = Vec::from_iter(first.names.iter().zip(0..).map(name));
            let calls = Vec::from_iter(samples.iter().map(|sample| &sample.values[..]));
            let own = solution.map(|solution| &solution.parameters[..]);
            let parameters = parameters(&names, &calls, own, &text)?;
            Signature { parameters, ..solution.cloned().unwrap_or_default() }
        }
    };
    Ok((signature, samples))
}

fn class(
    samples: &[FunctionSample],
    story: &[String],
    text: &WordList,
    solution: Option<&Signature>,
) -> Result<Signature> {
    let calls = Vec::from_iter(samples.iter().filter_map(FunctionSample::calls).flatten());
    let declared = declared(story);
    let mut names = Vec::<&String>::new();
    let typed = declared.iter().filter(|one| one.has_types).map(|one| &one.method.name);
    for name in std::iter::once(&calls[0].0).chain(typed).chain(calls.iter().map(|call| &call.0)) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    let mut methods = Vec::new();
    for name in names {
        let shown = calls.iter().filter(|call| call.0 == *name);
        let shown = Vec::from_iter(shown.map(|call| &call.1[..]));
        let fits = |method: &&Method| {
            method.name.replace('_', "").eq_ignore_ascii_case(&name.replace('_', ""))
                && shown.iter().all(|call| call.len() == method.parameters.len())
        };
        let own = solution.and_then(|class| match methods.is_empty() {
            true => Some(&class.parameters),
            false => class.methods.iter().find(fits).map(|method| &method.parameters),
        });
        let stated = declared.iter().map(|one| &one.method).find(fits).map(|one| &one.parameters);
        let known = stated.or(own);
        let names = match known {
            Some(known) => Vec::from_iter(known.iter().map(|each| Some(each.name.clone()))),
            None => vec![None; shown.first().map_or(0, |call| call.len())],
        };
        let parameters = parameters(&names, &shown, known.map(Vec::as_slice), text)?;
        methods.push(Method { name: name.clone(), parameters, ..Method::default() });
    }
    let Method { name, parameters, .. } = methods.remove(0);
    Ok(Signature { name, parameters, methods, ..Signature::default() })
}

/// A kind comes from the `known` parameters, or else from the wording and the values in `calls`.
fn parameters(
    names: &[Option<String>],
    calls: &[&[TypedValue]],
    known: Option<&[Parameter]>,
    text: &WordList,
) -> Result<Vec<Parameter>> {
    let is_whole = |count: usize| count == names.len();
    if !known.is_none_or(|known| is_whole(known.len()))
        || !calls.iter().all(|call| is_whole(call.len()))
    {
        let cause = "the samples do not give one value for each of the function's parameters";
        return Err(Failure::new(cause, "check that the solution is to this problem"));
    }
    let parameter = |(at, name): (usize, &Option<String>)| {
        let name = name.clone().unwrap_or_else(|| format!("argument{}", at + 1));
        let values = Vec::from_iter(calls.iter().map(|call| call[at].clone()));
        let fits = |kind: &Kind| values.iter().all(|value| is_of(kind, value));
        let own = known.and_then(|known| known[at].kind.clone());
        let is_of_nodes = |kind: &Kind| matches!(innermost(kind), Kind::Tree | Kind::LinkedList);
        // A solution's own type may be looser than the problem's, but nodes cannot be stood in for.
        let kind = own.clone().filter(|own| is_of_nodes(own) || fits(own));
        let kind = kind.or(node_kind(&name, text).filter(fits)).unwrap_or(kind_of(&values));
        if !fits(&kind) {
            let cause =
                format!("the samples' values of {} are not of the type that it has", quoted(&name));
            return Err(Failure::new(cause, DESCRIBE_IT));
        }
        Ok(Parameter { name, kind: Some(kind) })
    };
    names.iter().enumerate().map(parameter).collect()
}

/// The items of all of `values` that are lists.
pub fn items_of(values: &[TypedValue]) -> Vec<TypedValue> {
    values.iter().filter_map(TypedValue::items).flat_map(|items| items.into_owned()).collect()
}

pub fn kind_of(values: &[TypedValue]) -> Kind {
    let telling = values.iter().find(|value| !matches!(value, TypedValue::Integer(_)));
    match telling {
        Some(TypedValue::Integers(_) | TypedValue::List(_)) => match items_of(values) {
            items if items.contains(&TypedValue::Null) => Kind::Tree,
            items => Kind::List(Box::new(kind_of(&items))),
        },
        Some(TypedValue::Text(_)) => Kind::Text,
        Some(TypedValue::Real(_)) => Kind::Real,
        Some(TypedValue::Boolean(_)) => Kind::Boolean,
        _ => Kind::Integer,
    }
}

fn is_of(kind: &Kind, value: &TypedValue) -> bool {
    let all =
        |fits: &dyn Fn(&TypedValue) -> bool| value.items().is_some_and(|all| all.iter().all(fits));
    match (kind, value) {
        (Kind::List(inner), _) => all(&|item| is_of(inner, item)),
        (Kind::LinkedList, _) => all(&|item| is_of(&Kind::Integer, item)),
        (Kind::Tree, _) => all(&|item| matches!(item, TypedValue::Integer(_) | TypedValue::Null)),
        (Kind::Integer | Kind::Real, TypedValue::Integer(_))
        | (Kind::Real, TypedValue::Real(_))
        | (Kind::Boolean, TypedValue::Boolean(_))
        | (Kind::Text, TypedValue::Text(_)) => true,
        _ => false,
    }
}

/// All that the samples show.
pub struct Examples<'a> {
    samples: &'a [FunctionSample],
    pub parameters: Vec<ShownParameter>,
}

pub struct ShownParameter {
    pub name: String,
    /// How deep its lists go.
    pub depth: usize,
    pub values: Vec<TypedValue>,
}

impl ShownParameter {
    pub fn is_text(&self) -> bool {
        matches!(self.values.first(), Some(TypedValue::Text(_)))
    }
}

impl<'a> Examples<'a> {
    pub fn of(signature: &Signature, samples: &'a [FunctionSample]) -> Self {
        let mut parameters = Vec::<ShownParameter>::new();
        let mut add = |all: &[Parameter], values: &[TypedValue]| {
            for (at, Parameter { name, kind }) in all.iter().enumerate() {
                let value = values.get(at).cloned();
                match parameters.iter_mut().find(|each| each.name == *name) {
                    Some(shown) => shown.values.extend(value),
                    None => parameters.push(ShownParameter {
                        name: name.clone(),
                        depth: kind.as_ref().map_or(0, |kind| shape_of(kind).0),
                        values: Vec::from_iter(value),
                    }),
                }
            }
        };
        for sample in samples {
            let calls = sample.calls().unwrap_or_default();
            add(&signature.parameters, calls.first().map_or(&sample.values, |call| &call.1));
            for method in &signature.methods {
                add(&method.parameters, &[]);
                let own = calls.iter().filter(|call| call.0 == method.name);
                own.for_each(|call| add(&method.parameters, &call.1));
            }
        }
        Self { samples, parameters }
    }

    /// The most calls of methods in any sample. Nothing for a function.
    pub fn most_calls(&self) -> Option<usize> {
        self.samples.iter().filter_map(FunctionSample::calls).map(|calls| calls.len() - 1).max()
    }

    /// Fails unless every sample is legal.
    pub fn check(&self, description: &Description) -> Result<()> {
        let input = |sample: &FunctionSample| -> Result<Input> {
            match sample.calls() {
                Some(_) => description.input_of_class_arguments(&sample.values),
                None => description.input_of_arguments(&sample.values),
            }
        };
        self.samples.iter().try_for_each(|sample| description.check(&input(sample)?))
    }
}
