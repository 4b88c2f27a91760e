export { CommonFile, default, Engine, predictLinks, ShardedEngine } from "wasm:stages";
