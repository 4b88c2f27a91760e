//! Thin bindings. Each feature makes one wasm file: the engine, the engine with every scorer, the one
//! for shards, the one with the stages, the trainer, or the command line.

#[cfg(all(target_arch = "wasm32", not(target_feature = "simd128")))]
compile_error!("build with +simd128; setting RUSTFLAGS drops the flag that .cargo/config.toml gives");

#[cfg(any(feature = "wasm-engine", feature = "wasm-trainer"))]
mod boundary;
#[cfg(feature = "wasm-cli")]
mod cli;
#[cfg(feature = "wasm-engine")]
mod engine;
#[cfg(feature = "wasm-trainer")]
mod jobs;
#[cfg(feature = "wasm-cli")]
mod server;
#[cfg(feature = "wasm-shards")]
mod sharded;
#[cfg(feature = "wasm-cli")]
mod studio;
#[cfg(feature = "wasm-trainer")]
mod trainer;

#[cfg(feature = "wasm-engine")]
pub use engine::Engine;
#[cfg(feature = "wasm-trainer")]
pub use trainer::Trainer;

/// A panic is a bug. Without this, all that a report could quote is "unreachable".
#[cfg(any(feature = "wasm-trainer", feature = "wasm-cli"))]
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}
