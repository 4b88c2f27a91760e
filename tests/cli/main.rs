//! The native binary, run as users run it.

mod build;
mod config;
mod errors;
mod faults;
mod files;
mod limits;
mod logs;
mod output;
mod pages;
mod recommend;
mod shops;
mod site;
mod support;
