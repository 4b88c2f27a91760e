//! The figures of `eval`, as text.

use crate::build::words::agreeing;
use crate::eval::{
    ACCURACY, AttackOutcome, Estimate, LinkReport, Metrics, Outcome, Report, Robustness, Tuned,
};
use crate::train::Dimension;

/// The metrics that do not depend on a cutoff.
const OTHERS: [&str; 8] =
    ["auc", "mae", "rmse", "novelty", "diversity", "serendipity", "surprise", "calibration"];

fn with_interval(estimate: &Estimate) -> String {
    format!("{:.4} ±{:.4}", estimate.value, (estimate.high - estimate.low) / 2.0)
}

/// A row for each outcome, since variants are too many to stand side by side.
fn rows_by_outcome(report: &Report, headline: &str) -> Vec<Vec<String>> {
    let all = [
        headline,
        "rmse",
        "novelty",
        "diversity",
        "serendipity",
        "surprise",
        "calibration",
        "shown",
        "right",
    ];
    let is_known = |name: &&str| report.results.iter().any(|outcome| outcome.metrics.contains_key(*name));
    let names: Vec<&str> = all.into_iter().filter(is_known).collect();
    let row = |outcome: &Outcome| {
        let figure = |name: &&str| match outcome.metrics.get(*name) {
            Some(estimate) if [headline, "rmse"].contains(name) => with_interval(estimate),
            Some(estimate) => format!("{:.3}", estimate.value),
            None => "-".into(),
        };
        let label = [outcome.algorithm, &outcome.variant].join(", ").trim_end_matches(", ").into();
        [label]
            .into_iter()
            .chain(names.iter().map(figure))
            .chain([format!("{:.4}", outcome.coverage)])
            .collect()
    };
    let header = [""].iter().chain(&names).chain(&["coverage"]).map(|&name| name.into()).collect();
    [header].into_iter().chain(report.results.iter().map(row)).collect()
}

/// The table of the dimensions of context and a blank line, or nothing if there are none.
pub fn dimensions(dimensions: &[Dimension]) -> String {
    let row = |found: &Dimension| {
        let (effect, matters) =
            (format!("{:.2}%", 100.0 * found.effect), if found.matters { "yes" } else { "no" });
        let p = if found.p < 1e-4 { "<0.0001".into() } else { format!("{:.4}", found.p) };
        vec![found.name.clone(), found.conditions.len().to_string(), effect, p, matters.into()]
    };
    let header = ["dimension", "conditions", "explains", "p", "matters"].map(String::from).into();
    let rows: Vec<Vec<String>> = [header].into_iter().chain(dimensions.iter().map(row)).collect();
    if dimensions.is_empty() { String::new() } else { aligned(&rows) + "\n\n" }
}

pub fn links(report: &LinkReport) -> String {
    let names = report.results.iter().take(1).flat_map(|outcome| outcome.metrics.keys().cloned());
    let header = [String::new()].into_iter().chain(names).collect();
    let rows = report.results.iter().map(|outcome| {
        [outcome.method.into()].into_iter().chain(outcome.metrics.values().map(with_interval)).collect()
    });
    let rows: Vec<Vec<String>> = [header].into_iter().chain(rows).collect();
    format!(
        "A fifth of the edges is hidden. Nodes: {}. ± is half of the 95% interval.\n\n{}",
        report.cases,
        aligned(&rows)
    )
}

pub fn comparison(split: &str, report: &Report, cutoffs: &[usize]) -> String {
    let headline = format!("ndcg@{}", cutoffs.first().unwrap_or(&0));
    let has_variants = report.results.iter().any(|outcome| !outcome.variant.is_empty());
    let rows = if has_variants {
        rows_by_outcome(report, &headline)
    } else {
        rows_by_metric(report, cutoffs, &headline)
    };
    format!(
        "Split: {split}. Cases: {}, of new visitors {}, with new items {}. ± is half of the 95% interval.\n\n{}",
        report.cases,
        report.new_visitor_cases,
        report.new_item_cases,
        aligned(&rows)
    )
}

/// A row for each metric, with the algorithms side by side.
fn rows_by_metric(report: &Report, cutoffs: &[usize], headline: &str) -> Vec<Vec<String>> {
    let figure = |label: &str, show: &dyn Fn(&Outcome) -> String| -> Vec<String> {
        [label.to_owned()].into_iter().chain(report.results.iter().map(show)).collect()
    };
    let metric = |prefix: &str, name: &str, part: fn(&Outcome) -> &Metrics| {
        let show = |outcome: &Outcome| part(outcome).get(name).map_or("-".into(), with_interval);
        report
            .results
            .iter()
            .any(|outcome| part(outcome).contains_key(name))
            .then(|| figure(&format!("{prefix}{name}"), &show))
    };
    let names: Vec<String> =
        cutoffs.iter().flat_map(|cutoff| ACCURACY.map(|name| format!("{name}@{cutoff}"))).collect();

    let mut rows = vec![figure("", &|outcome| outcome.algorithm.into())];
    rows.extend(
        names
            .iter()
            .map(String::as_str)
            .chain(OTHERS)
            .filter_map(|name| metric("", name, |outcome| &outcome.metrics)),
    );
    rows.push(figure("coverage", &|outcome| format!("{:.4}", outcome.coverage)));
    rows.push(figure("gini", &|outcome| format!("{:.4}", outcome.gini)));
    rows.extend(metric("new visitors' ", headline, |outcome| &outcome.new_visitors));
    rows.extend(metric("new items' ", headline, |outcome| &outcome.new_items));
    rows.push(figure("model, kB", &|outcome| format!("{:.1}", outcome.bytes as f64 / 1000.0)));
    rows.push(figure("fit, s", &|outcome| format!("{:.2}", outcome.fit_seconds)));
    rows.push(figure("query, ms", &|outcome| format!("{:.3}", outcome.query_ms)));
    rows
}

pub fn robustness(report: &Robustness) -> String {
    let row = |label: &str, figure: &dyn Fn(&AttackOutcome) -> f64| -> Vec<String> {
        [label.to_owned()]
            .into_iter()
            .chain(report.attacks.iter().map(|attack| format!("{:.3}", figure(attack))))
            .collect()
    };
    let names = report
        .attacks
        .iter()
        .map(|attacked| serde_json::json!(attacked.attack).as_str().unwrap_or_default().into());
    let mut rows = vec![
        [String::new()].into_iter().chain(names).collect(),
        row("AUC, filler test", &|attack| attack.filler_auc),
        row("AUC, PCA", &|attack| attack.pca_auc),
        row("AUC, mixture", &|attack| attack.mixture_auc),
        row("fakes dropped", &|attack| attack.fakes_dropped),
        row("real visitors dropped", &|attack| attack.real_dropped),
    ];
    for (index, shift) in report.attacks.iter().take(1).flat_map(|attack| attack.shifts.iter().enumerate()) {
        let name = shift.algorithm;
        rows.push(row(&format!("{name}: reach before"), &|attack| attack.shifts[index].reach_before));
        rows.push(row(&format!("{name}: reach with fakes"), &|attack| attack.shifts[index].reach_attacked));
        rows.push(row(&format!("{name}: reach with --drop-fakes"), &|attack| {
            attack.shifts[index].reach_filtered
        }));
        rows.push(row(&format!("{name}: list left in place"), &|attack| attack.shifts[index].overlap));
    }
    let fakes = agreeing(report.fakes, "generated profile pushes", "generated profiles push");
    let targets = report.targets.join(", ");
    let nuked = (!report.nuked.is_empty())
        .then(|| format!(" The last two attacks run down: {}.", report.nuked.join(", ")));
    let nuked = nuked.unwrap_or_default();
    format!(
        "{fakes} each of: {targets}.{nuked} Reach is the share of lists that hold the item.\n\n{}",
        aligned(&rows)
    )
}

fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0) + 3;
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}", width(column)));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The tuned settings, as lines for hushrec.toml.
pub fn configuration(tuned: &Tuned) -> String {
    let setting = |(key, value): &(&str, String)| match value.parse::<f64>() {
        Ok(_) => format!("\n{key} = {value}"),
        Err(_) => format!("\n{key} = \"{value}\""),
    };
    format!(
        "\n# For hushrec.toml. On the validation cases, nDCG went from {:.4} to {:.4}.\nalgorithm = \"{}\"\n[set]{}",
        tuned.before,
        tuned.after,
        tuned.algorithm,
        tuned.settings.iter().map(setting).collect::<String>()
    )
}
