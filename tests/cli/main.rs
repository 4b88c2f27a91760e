//! The native binary, run as users run it.

mod build;
mod config;
mod counts;
mod diff;
mod errors;
mod eval;
mod faults;
mod files;
mod limits;
mod logs;
mod noise;
mod output;
mod pages;
mod recommend;
mod shards;
mod shops;
mod site;
mod studio;
mod support;
