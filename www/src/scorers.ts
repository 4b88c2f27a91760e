// The engine with every scorer. It loads only where a model has a part that the default one lacks.

export { default, Engine } from "wasm:scorers";
