//! Measures one algorithm at a time, against a baseline that is measured once.

use super::answers::Answers;
use super::{EvalError, Exam, Fold, Outcome, Report};
use crate::data::Log;
use crate::train::{Progress, Recipe, part_of};

/// For each fold, each case's list.
type Lists = Vec<Vec<Vec<u32>>>;

pub struct Baseline {
    report: Report,
    /// What is obvious, and so no serendipity.
    lists: Lists,
}

impl Baseline {
    pub fn new(
        log: &Log,
        folds: &[Fold],
        recipe: &Recipe,
        exam: &Exam,
        progress: Progress,
    ) -> Result<Self, EvalError> {
        let (answers, lists) = sit(log, folds, recipe, &Lists::new(), exam, progress)?;
        let (cases, new_visitor_cases, new_item_cases) = answers.counts();
        if cases == 0 {
            return Err(EvalError::NoCases);
        }
        let results = vec![answers.outcome(recipe.algorithm().name, exam.seed)];
        Ok(Self { report: Report { cases, new_visitor_cases, new_item_cases, results }, lists })
    }

    /// The cases, with the baseline's own outcome.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The log, the folds and the exam must be those that the baseline had.
    pub fn measure(
        &self,
        log: &Log,
        folds: &[Fold],
        recipe: &Recipe,
        exam: &Exam,
        progress: Progress,
    ) -> Result<Outcome, EvalError> {
        let (answers, _) = sit(log, folds, recipe, &self.lists, exam, progress)?;
        Ok(answers.outcome(recipe.algorithm().name, exam.seed))
    }
}

fn sit(
    log: &Log,
    folds: &[Fold],
    recipe: &Recipe,
    obvious: &Lists,
    exam: &Exam,
    progress: Progress,
) -> Result<(Answers, Lists), EvalError> {
    let (mut answers, mut lists) = (Answers::default(), Lists::new());
    for (number, fold) in folds.iter().enumerate() {
        let data = log.dataset(|row| fold.is_training(row));
        let obvious = obvious.get(number).map_or(&[][..], Vec::as_slice);
        let progress = &mut part_of(progress, number, folds.len());
        lists.push(answers.add(recipe, &data, fold, obvious, exam, progress)?);
    }
    Ok((answers, lists))
}
