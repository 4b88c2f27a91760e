//! The engine's tests. They run natively and, through wasm-pack, in Chromium and Firefox.

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

mod auto;
mod blend;
mod budget;
mod content;
mod contract;
mod dataset;
mod ease;
mod eval;
mod format;
mod generated;
mod knn;
mod privacy;
mod queries;
mod rules;
mod spam;
mod support;
mod svd;
