export { default, Engine } from "wasm:scorers";
