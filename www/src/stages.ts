// The engines that have everything. They load only for an option, a call or a model that needs a stage.

export { CommonFile, default, Engine, predictLinks, ShardedEngine } from "wasm:stages";
