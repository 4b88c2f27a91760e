//! The engine's tests. They run natively and, through wasm-pack, in Chromium and Firefox.

// In a worker, as training is: a driver gives up on a page that stays busy for 30 seconds.
#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_dedicated_worker);

mod auto;
mod blend;
mod budget;
mod content;
mod contract;
mod dataset;
mod dislikes;
mod ease;
mod eval;
mod format;
mod generated;
mod kinds;
mod knn;
mod learners;
mod parameters;
mod privacy;
mod queries;
mod reading;
mod reasons;
mod reranking;
mod rules;
mod shilling;
mod support;
mod svd;
mod thin_logs;
