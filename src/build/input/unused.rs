//! Refuses the keys about events that no input reads, since the owner would believe that they hold.

use super::{EventsError, nearest};
use crate::build::Config;
use crate::core::DERIVED;
use crate::dataset::Summary;
use crate::import::ReadReport;

fn refuse(is_unused: bool, key: &'static str, reason: &'static str) -> Result<(), EventsError> {
    if is_unused { Err(EventsError::UnusedKey { key, reason }) } else { Ok(()) }
}

/// Only a build makes this check, since an evaluation also gives the offset to its queries.
pub fn check_utc_offset(config: &Config) -> Result<(), EventsError> {
    let uses_clock = config.context_names().iter().any(|name| DERIVED.contains(&name.as_str()));
    refuse(
        config.utc_offset != 0 && !uses_clock,
        "utc-offset",
        "--context names none of daypart, week, weekday and month",
    )
}

pub fn check_before_reading(config: &Config, has_counts: bool) -> Result<(), EventsError> {
    let has_no_table = config.items.is_none() && !has_counts;
    for (key, is_given) in [
        ("format", config.format.is_some()),
        ("column", !config.column.is_empty()),
        ("context", !config.context.is_empty()),
        ("drop-fakes", config.drop_fakes),
        ("date-order", config.date_order.is_some() && config.items.is_none()),
        ("encoding", config.encoding.is_some() && has_no_table && config.site.is_none()),
    ] {
        refuse(is_given && config.events.is_empty(), key, "there are no --events to read")?;
    }
    Ok(())
}

/// A well-known type passes even where no event has it: a longer log may, and pages read the weights too.
pub fn check_weights(config: &Config, report: &ReadReport) -> Result<(), EventsError> {
    match config.weight.iter().find(|(kind, _)| !report.event_types.can_weigh(kind)) {
        Some((kind, _)) => Err(EventsError::UnknownType {
            kind: kind.clone(),
            nearest: nearest(kind, report.event_types.names()).unwrap_or_default().into(),
        }),
        None => Ok(()),
    }
}

/// A log that is still empty passes, since it does not show which columns it will have.
pub fn check_after_reading(
    config: &Config,
    summary: &Summary,
    report: &ReadReport,
) -> Result<(), EventsError> {
    if config.events.is_empty() || summary.events + summary.transitions.read == 0 {
        return Ok(());
    }
    let is_unread =
        |(role, name): &&(String, String)| !name.is_empty() && !report.roles.contains(role.as_str());
    if let Some((role, name)) = config.column.iter().find(is_unread).cloned() {
        return Err(EventsError::UnusedRole { role, name });
    }
    let has_steps = summary.transitions.read > 0;
    refuse(
        config.base.is_some() && config.site.is_none() && !has_steps,
        "base",
        "there is no site's folder",
    )?;
    let has_dates = report.roles.contains("time") || config.items.is_some();
    refuse(
        config.date_order.is_some() && !has_dates,
        "date-order",
        "no table of events has a `time` column",
    )?;
    let has_ratings = summary.ratings > 0 || report.roles.contains("rating") || report.roles.contains("type");
    let no_ratings = "the events have no ratings (--column rating=NAME names their column)";
    refuse(config.rating_scale.is_some() && !has_ratings, "rating-scale", no_ratings)?;
    refuse(config.drop_fakes && summary.visitors == 0, "drop-fakes", "the events have no visitors")
}
