//! The checks that need no file: of each value alone, and of the keys together.

use super::{Config, ConfigError, Inject};
use crate::build::{Error, inject};
use crate::import::{EVENT_ROLES, ITEM_ROLES, TRANSITION_ROLES, read_date};
use crate::rank::Query;
use crate::train::Recipe;

const MAX_THREADS: usize = 1024;
const MAX_UTC_OFFSET: u16 = 24 * 60;

/// A key, and whether it is set.
type Key = (&'static str, bool);

impl Config {
    /// Refuses a configuration that no build could follow. A build does this first, by itself.
    pub fn check(&self) -> Result<(), Error> {
        let (counts, epsilon) = (("counts", self.counts.is_some()), ("epsilon", self.epsilon.is_some()));
        let conflicts = [
            (counts, ("events", !self.events.is_empty())),
            (counts, epsilon),
            (counts, ("drop-fakes", self.drop_fakes)),
            (("algorithm", self.algorithm.is_some()), ("hybrid", self.hybrid.is_some())),
            (("questions", self.questions), epsilon),
        ];
        let injects = self.inject.as_ref().is_some_and(|inject| *inject != Inject::Off);
        // `false` counts as given, so that one line or option turns a feature off and its settings can stay.
        let reports = ("reports", self.reports.is_some());
        let requirements = [
            (("element", !self.element.is_empty()), ("inject", self.inject.is_some())),
            (("noisy-counts", self.noisy_counts.is_some()), epsilon),
            (("reports-epsilon", self.reports_epsilon.is_some()), reports),
            (("reports-days", self.reports_days.is_some()), reports),
            (("reports-comparison", self.reports_comparison.is_some()), reports),
        ];
        self.check_with(&conflicts, &requirements, self.counts.is_some() || self.noisy_counts.is_some())?;
        if injects && self.site.is_none() {
            return Err(ConfigError::invalid(
                "site",
                "",
                "--inject needs the folder of the pages to write into",
            )
            .into());
        } else if injects && self.out_in_site().is_none() {
            let advice = "with --inject, the folder must lie inside the site, so that its pages can load it";
            return Err(ConfigError::invalid("out", self.out_folder(), advice).into());
        }
        if self.hybrid.is_some() && !self.set.is_empty() { Err(Error::SettingOfHybrid) } else { Ok(()) }
    }

    /// The checks that building and evaluating share. Each adds its own pairs of keys that exclude each other,
    /// and of keys of which the first needs the second.
    pub(crate) fn check_with(
        &self,
        conflicts: &[(Key, Key)],
        requirements: &[(Key, Key)],
        has_counts: bool,
    ) -> Result<(), Error> {
        let (epsilon, context) = (("epsilon", self.epsilon.is_some()), ("context", !self.context.is_empty()));
        let shared_conflicts = [(epsilon, ("drop-fakes", self.drop_fakes)), (epsilon, context)];
        let shared_requirements = [
            (("delta", self.delta.is_some()), epsilon),
            (("contextual", self.contextual.is_some()), context),
        ];

        self.check_values()?;
        if let Some(&((key, _), (other, _))) =
            conflicts.iter().chain(&shared_conflicts).find(|(a, b)| a.1 && b.1)
        {
            return Err(self.locate(ConfigError::Conflict { key, other }));
        }
        if let Some(&((key, _), (needs, _))) =
            requirements.iter().chain(&shared_requirements).find(|(a, b)| a.1 && !b.1)
        {
            return Err(self.locate(ConfigError::Requires { key, needs }));
        }
        let has_input = self.site.is_some() || self.items.is_some() || !self.events.is_empty() || has_counts;
        if has_input { Ok(()) } else { Err(Error::NoInput) }
    }

    /// Names the file in an error about a key that came from it.
    fn locate(&self, error: ConfigError) -> Error {
        match self.file.as_ref().filter(|file| error.keys().iter().any(|key| file.keys.contains(key))) {
            Some(file) => Error::ConfigFile { file: file.path.clone(), source: error },
            None => error.into(),
        }
    }

    /// Checks what the type of each field cannot.
    pub(super) fn check_values(&self) -> Result<(), ConfigError> {
        // An empty path, as an unset variable gives, would otherwise mean the whole working directory.
        let paths = [
            ("site", self.site.as_slice(), "name a folder, or `.` for the working directory"),
            ("events", &self.events, "name a file"),
            ("items", self.items.as_slice(), "name a file"),
            ("counts", self.counts.as_slice(), "name a folder"),
            ("out", self.out.as_slice(), "name a folder"),
            ("noisy-counts", self.noisy_counts.as_slice(), "name a file"),
            ("related", self.related.as_slice(), "name a file"),
        ];
        if let Some((key, _, advice)) = paths.iter().find(|(_, paths, _)| paths.iter().any(String::is_empty))
        {
            return Err(ConfigError::invalid(key, "", advice));
        }
        if self.min_visitors == 0 {
            return Err(ConfigError::invalid("min-visitors", 0, "write 1 or more"));
        }
        if let Some(threads) = self.threads.filter(|threads| !(1..=MAX_THREADS).contains(threads)) {
            return Err(ConfigError::invalid("threads", threads, format!("write 1 to {MAX_THREADS}")));
        }
        if self.utc_offset.unsigned_abs() > MAX_UTC_OFFSET {
            let advice = format!("write minutes, from -{MAX_UTC_OFFSET} to {MAX_UTC_OFFSET}");
            return Err(ConfigError::invalid("utc-offset", self.utc_offset, advice));
        }
        if self.context.iter().any(String::is_empty) {
            return Err(ConfigError::invalid(
                "context",
                "",
                "name a column, or daypart, week, weekday or month",
            ));
        }
        self.check_report_values()?;
        inject::check_attributes(&self.element)?;
        check_roles("column", &self.column, &[&EVENT_ROLES[..], &TRANSITION_ROLES].concat())?;
        check_roles("item-column", &self.item_column, &ITEM_ROLES)?;
        if let Some(hybrid) = &self.hybrid {
            Recipe::of_hybrid(&hybrid.clone().into())
                .map_err(|error| ConfigError::invalid("hybrid", hybrid, error))?;
        }
        for query in &self.query {
            let invalid = |error| ConfigError::invalid("query", query, error);
            Query::default().with(&query.clone().into(), read_date).map_err(invalid)?;
        }
        Ok(())
    }
}

/// Refuses a column for a role that the table does not have.
pub fn check_roles(
    key: &'static str,
    columns: &[(String, String)],
    roles: &[&str],
) -> Result<(), ConfigError> {
    match columns.iter().find(|(role, _)| !roles.contains(&role.as_str())) {
        Some((role, name)) => Err(ConfigError::invalid(
            key,
            format!("{role}={name}"),
            format!("the roles are {}", roles.join(", ")),
        )),
        None => Ok(()),
    }
}
