//! The native binary, run as users run it.

mod build;
mod config;
mod errors;
mod files;
mod logs;
mod pages;
mod recommend;
mod shops;
mod site;
mod support;
