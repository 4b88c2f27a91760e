//! Decides between one file and shards, and says why.

mod agreement;

use serde::Serialize;

use super::args::{BuildArgs, Layout};
use super::shards::{Shards, within};
use super::words::counted;
use super::{CliError, Console};
use crate::data::Dataset;
use crate::math::parallel;
use crate::model::Model;
use crate::model::sharded::{PAGE_BYTES, Sharded};

/// `auto` leaves a model of up to this many bytes in one file.
const SMALL: usize = 500_000;
/// Above this, one file is no use to a page, whatever shards cost.
const UNWIELDY: usize = 5_000_000;
/// The loss is large where shards keep less than this share of the lists' items.
const MIN_AGREEMENT: f64 = 0.8;

/// What was decided, for the summary.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Choice {
    /// 0 for one file.
    pub shards: usize,
    /// All files of the model, and the most of them that one page fetches.
    pub bytes: usize,
    pub page_bytes: usize,
    /// The share of one file's results that shards give too, where that was measured.
    pub agreement: Option<f64>,
    /// Empty where one file needs no explaining.
    pub reason: String,
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// The shards of the model that has these bytes, unless it is to stay whole.
pub fn choose(
    console: &Console,
    args: &BuildArgs,
    bytes: &[u8],
    data: Option<&Dataset>,
) -> Result<(Option<Sharded>, Choice), CliError> {
    let single = Choice { bytes: bytes.len(), page_bytes: bytes.len(), ..Choice::default() };
    let is_auto = args.layout == Layout::Auto;
    if args.layout == Layout::Single || is_auto && bytes.len() <= SMALL {
        return Ok((None, single));
    }
    let model = within("the new model", Model::from_own_bytes(bytes))?;
    let mut progress = console.share("Sharding");
    let threads = args.sources.threads.map(usize::from);
    let sharded = match parallel::with_threads(threads, || Sharded::of(&model, &mut progress)) {
        Ok(sharded) => sharded,
        Err(cause) if is_auto => {
            let reason = format!("Kept one file, as `{}` cannot be sharded: {cause}", model.algorithm());
            return Ok((None, Choice { reason, ..single }));
        }
        Err(cause) => return Err(CliError::Unshardable { algorithm: model.algorithm().into(), cause }),
    };
    // The layout is published too, so under --epsilon it must not depend on the exact visits.
    let none = Default::default();
    let visits = data.filter(|_| args.sources.epsilon.is_none()).map_or(&none, |data| &data.visits);
    let agreement = agreement::measure(model, &mut Shards::of(&sharded)?, visits)?;
    let basis = if visits.is_empty() { "pages" } else { "your visitors' page views" };
    let kept = format!("{:.0}% of the top ten on a sample of {basis}", 100.0 * agreement);

    let is_lossy = agreement < MIN_AGREEMENT;
    if is_auto && is_lossy && bytes.len() <= UNWIELDY {
        let reason =
            format!("Kept one file, as shards would keep only {kept}; --layout sharded overrides this");
        return Ok((None, Choice { reason, agreement: Some(agreement), ..single }));
    }
    let (whole, page_bytes) = (bytes.len() as f64 / 1000.0, sharded.page_bytes());
    let (files, page) = (counted(sharded.shards.len(), "shard"), page_bytes as f64 / 1000.0);
    let reason = format!(
        "Wrote {files}, so a page fetches at most {page:.1} kB and not {whole:.1} kB. They keep {kept}"
    );
    let mut warnings = Vec::new();
    if is_lossy {
        warnings.push(format!(
            "warning: shards keep only {kept}; --layout single keeps all, at {whole:.0} kB a page"
        ));
    }
    if page_bytes > PAGE_BYTES {
        warnings.push(format!(
            "warning: a page fetches up to {page:.1} kB, as the items' cards are long; drop some attributes"
        ));
    }
    let (shards, bytes, agreement) = (sharded.shards.len(), sharded.bytes(), Some(agreement));
    Ok((Some(sharded), Choice { shards, bytes, page_bytes, agreement, reason, warnings }))
}
