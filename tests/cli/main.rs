//! The native binary, run as users run it.

mod build;
mod errors;
mod files;
mod recommend;
mod support;
