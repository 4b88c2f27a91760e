//! The native binary, run as users run it.

mod build;
mod config;
mod errors;
mod eval;
mod files;
mod logs;
mod noise;
mod pages;
mod recommend;
mod shops;
mod site;
mod support;
