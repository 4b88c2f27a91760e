//! The entry points of `cli.wasm`, which serves `npx hushrec`, `hushrec/node` and the studio's workers.
//!
//! Options and results cross the boundary as JSON. An error is thrown as the JSON of a [`build::Error`].

mod host;
mod server;
mod studio;
mod threads;

use std::sync::{LazyLock, Mutex, PoisonError};

use host::JavaScript;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::build::{self, Config, ConfigError, Injection, Injector};
use crate::import::site::PageCache;

static PAGES: LazyLock<PageCache> = LazyLock::new(PageCache::default);
static PANIC_MESSAGE: Mutex<Option<String>> = Mutex::new(None);

/// Runs a command, and returns its exit code.
#[wasm_bindgen]
pub fn run(arguments: Vec<String>) -> u8 {
    record_panics();
    super::run(&JavaScript, &JavaScript, arguments)
}

/// Builds, and returns the summary. `options` are as [`Config::of_plugin`] takes them.
#[wasm_bindgen]
pub fn build(options: &str, keeps_pages: bool) -> Result<String, build::Error> {
    record_panics();
    let job = if keeps_pages { host::job().with_page_cache(&PAGES) } else { host::job() };
    Ok(to_json(&job.build(&Config::of_plugin(&JavaScript, from_json(options)?)?)?))
}

/// A page as the build with these `options` would have written it.
#[wasm_bindgen(js_name = injectPage)]
pub fn inject_page(options: &str, file: &str, html: &str) -> Result<String, build::Error> {
    record_panics();
    let config = Config::of_plugin(&JavaScript, from_json(options)?)?;
    let page = Injector::open(&JavaScript, &config)?.page(file, html.as_bytes())?;
    Ok(String::from_utf8_lossy(&page).into())
}

/// What these `options` ask of `--inject`.
#[wasm_bindgen]
pub fn injection(options: &str) -> Result<String, build::Error> {
    Ok(to_json(&Injection::of(&Config::of_plugin(&JavaScript, from_json(options)?)?)))
}

/// After a call has trapped, the message of the bug that caused it. There is none if memory ran out.
#[wasm_bindgen(js_name = panicMessage)]
pub fn panic_message() -> Option<String> {
    PANIC_MESSAGE.lock().unwrap_or_else(PoisonError::into_inner).take()
}

/// A panic reaches JavaScript as a bare trap, so its message is kept for [`panic_message`].
fn record_panics() {
    std::panic::set_hook(Box::new(|panic| {
        // A vector of more than 2 GB fails in this way. A smaller one that finds no room traps without a panic.
        if !panic.payload_as_str().is_some_and(|message| message.contains("capacity overflow")) {
            *PANIC_MESSAGE.lock().unwrap_or_else(PoisonError::into_inner) = Some(panic.to_string());
        }
    }));
}

impl From<build::Error> for JsValue {
    fn from(error: build::Error) -> Self {
        to_json(&error).into()
    }
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, ConfigError> {
    serde_json::from_str(json).map_err(|error| ConfigError::Syntax(error.to_string()))
}

fn to_json(value: &impl Serialize) -> String {
    // Only a map whose keys are not strings can fail, and no result has one.
    serde_json::to_string(value).unwrap_or_default()
}
