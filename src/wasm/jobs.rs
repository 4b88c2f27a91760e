//! Reads the options of `train()` and `evaluate()`.

use wasm_bindgen::JsCast;

use super::boundary::{Failure, read_date};
use crate::eval::{EvalError, Exam, Fold, Split};
use crate::rank::Seen;
use crate::train::{Recipe, TrainError};
use crate::value::{InputError, Value};

impl From<TrainError> for Failure {
    fn from(error: TrainError) -> Self {
        EvalError::from(error).into()
    }
}

impl From<EvalError> for Failure {
    fn from(error: EvalError) -> Self {
        Self { code: "input", message: error.to_string() }
    }
}

/// From a name, or from `algorithm`, `seed` and the algorithm's settings.
pub fn recipe(options: &Value) -> Result<Recipe, Failure> {
    if let Value::Text(name) = options {
        return Ok(Recipe::new(name, &[])?);
    }
    let (mut algorithm, mut seed, mut settings) = ("auto", 0, Vec::new());
    for (key, value) in options.fields("options")? {
        match (key.as_str(), value) {
            ("algorithm", _) => algorithm = value.text(key)?,
            ("seed", _) => seed = value.count(key)? as u64,
            (key, Value::Text(text)) => settings.push((key, text.clone())),
            (key, Value::Number(number)) => settings.push((key, number.to_string())),
            _ => return Err(InputError::expected(key, "a number or a string").into()),
        }
    }
    let settings: Vec<(&str, &str)> = settings.iter().map(|(key, value)| (*key, value.as_str())).collect();
    Ok(Recipe::new(algorithm, &settings)?.with_seed(seed))
}

pub struct Evaluation<'a> {
    pub recipes: Vec<Recipe>,
    pub split: Split,
    /// The caller's own cases, in place of the split.
    pub given: Option<Fold<'a>>,
    pub exam: Exam<'static>,
}

impl<'a> Evaluation<'a> {
    pub fn from_value(options: &'a Value) -> Result<Self, Failure> {
        let mut exam = Exam { cuts: vec![10, 20], seen: Seen::Exclude, seed: 0, clock: &seconds };
        let (mut recipes, mut split, mut folds, mut given) =
            (vec![Recipe::new("auto", &[])?], "time", 5, None);
        for (name, value) in options.fields("options")? {
            let whole = |value: &Value, expected, valid| {
                value.number_where(name, expected, valid).and_then(|_| value.count(name))
            };
            match name.as_str() {
                "algorithms" => recipes = value.list(name)?.iter().map(recipe).collect::<Result<_, _>>()?,
                "split" => split = value.text(name)?,
                "folds" => folds = whole(value, "from 2 to 255", |n| (2.0..=255.0).contains(&n))?,
                "at" if !value.list(name)?.is_empty() => {
                    let cut = |cut| whole(cut, "lengths from 1 to 65535", |n| (1.0..=65535.0).contains(&n));
                    exam.cuts = value.list(name)?.iter().map(cut).collect::<Result<_, _>>()?;
                }
                "at" => return Err(InputError::expected(name, "a list of one length or more").into()),
                "seen" => exam.seen = Seen::from_value(value)?,
                "seed" => exam.seed = value.count(name)? as u64,
                "cases" => {
                    let fold: &mut Fold = given.get_or_insert_default();
                    value.list(name)?.iter().try_for_each(|case| fold.read_case(case, read_date))?;
                }
                _ => {
                    return Err(InputError::unknown(
                        name,
                        "algorithms, split, folds, cases, at, seen or seed",
                    )
                    .into());
                }
            }
        }
        let split = Split::named(split, folds)
            .ok_or_else(|| InputError::expected("split", "time, user, leave-last-out or k-fold"))?;
        Ok(Self { recipes, split, given, exam })
    }
}

/// A worker has no `window` to ask for its clock.
fn seconds() -> f64 {
    let clock = js_sys::Reflect::get(&js_sys::global(), &"performance".into());
    clock.map_or(0.0, |clock| clock.unchecked_into::<web_sys::Performance>().now() / 1000.0)
}
