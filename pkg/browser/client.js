import {
  addToProfiles,
  controlsOf,
  countOf,
  databasesIn,
  dropFromProfiles,
  indexedDb,
  keyOf,
  limitViews,
  merged,
  mergedOwn,
  readProfiles,
  readSnapshot,
  trackImpressions,
  withdrawEvents
} from "./chunk-SVVASXFC.js";
import {
  claimedBesides
} from "./chunk-KVWZKA3W.js";
import "./chunk-VFXFI45L.js";
import {
  activation,
  isPrerendering
} from "./chunk-L2AVSA3K.js";
import {
  dropFromHistory,
  dropModel,
  writeHistory
} from "./chunk-Q7YI3OGQ.js";
import {
  OPINIONS,
  checkedEvent,
  checkedId,
  dated,
  isOwn
} from "./chunk-N76LS3WY.js";
import {
  downloadRuntimeFile
} from "./chunk-CTA7MXEE.js";
import {
  dropReportNotes,
  erasedAt,
  followMarkup,
  listen,
  memory,
  session,
  tell,
  withheld
} from "./chunk-L34WJL7I.js";
import {
  elements,
  misspelt
} from "./chunk-KSVWHZ7E.js";
import {
  createEngine,
  decompress,
  readModel
} from "./chunk-KQDHTYS4.js";
import "./chunk-W2Q3QBII.js";
import {
  nextTask
} from "./chunk-76QLHRGQ.js";
import {
  cached,
  knownBuilds,
  once,
  withBuild
} from "./chunk-JWN5Z4RV.js";
import {
  download,
  imported,
  isForeign
} from "./chunk-MTORXEOI.js";
import {
  DATED,
  dropFrom,
  readList,
  readOwn,
  readRecent,
  shorten,
  writeList
} from "./chunk-SWDVN2JL.js";
import {
  HushrecError,
  LOADING,
  announce,
  engineCall,
  expected,
  isForFullEngine,
  latest,
  nearest,
  page,
  refuseUnknown,
  reporterOf,
  requireObject,
  startLoading,
  storeOf,
  subscribe,
  turnOn,
  wasmRefused
} from "./chunk-AGR7BFPG.js";
import {
  define_RERANK_FIELDS_default
} from "./chunk-ZTTKJBSQ.js";

// www/src/engine/choice.ts
var requireFullEngine = () => turnOn("needsFullEngine");
var isForFullEngine2 = ({ manifest }) => manifest.engine === "full" || manifest.shards;
async function chooseEngineFor(build) {
  if (needsFullEngine()) return;
  if (!build || [build, ...await knownBuilds()].some(isForFullEngine2)) requireFullEngine();
}
var asksForFullEngine = (element) => element.matches("hush-onboard,[engine=full],[kind=shelves]") || define_RERANK_FIELDS_default.some((field) => element.getAttribute("query")?.includes(`"${field}"`));
function needsFullEngine() {
  if (!page().needsFullEngine && elements().some(asksForFullEngine)) requireFullEngine();
  return !!page().needsFullEngine;
}

// target/bindings/engine.js
var Engine = class {
  __destroy_into_raw() {
    const ptr = this.__wbg_ptr;
    this.__wbg_ptr = 0;
    EngineFinalization.unregister(this);
    return ptr;
  }
  free() {
    const ptr = this.__destroy_into_raw();
    wasm.__wbg_engine_free(ptr, 0);
  }
  /**
   * Takes one more step in reading the published model, and returns whether there was one.
   * @returns {boolean}
   */
  advance() {
    const ret = wasm.engine_advance(this.__wbg_ptr);
    if (ret[2]) {
      throw takeFromExternrefTable0(ret[1]);
    }
    return ret[0] !== 0;
  }
  /**
   * Refuses an event that must not be stored. The error puts `path` before the name of the field.
   * @param {any} event
   * @param {string} path
   */
  checkEvent(event, path) {
    const ptr0 = passStringToWasm0(path, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.engine_checkEvent(this.__wbg_ptr, event, ptr0, len0);
    if (ret[1]) {
      throw takeFromExternrefTable0(ret[0]);
    }
  }
  /**
   * Where the deflated body lies in a file of this length. The page inflates it, and passes it with the file.
   * @param {number} file_length
   * @returns {[start: number, end: number]}
   */
  compressedRange(file_length) {
    const ret = wasm.engine_compressedRange(this.__wbg_ptr, file_length);
    return ret;
  }
  /**
   * The item that an id or a URL means, or `null` if no model knows it.
   * @param {string} id
   * @returns {[id: string, title: string, url: string | null, attributes: [string, string][], description: string, section: string] | null}
   */
  item(id) {
    const ptr0 = passStringToWasm0(id, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.engine_item(this.__wbg_ptr, ptr0, len0);
    return ret;
  }
  /**
   * An engine with no model. `weights` is `{ weights, ratingScale }`, as `open()` takes them.
   * @param {string | null | undefined} root
   * @param {any} weights
   */
  constructor(root, weights) {
    var ptr0 = isLikeNone(root) ? 0 : passStringToWasm0(root, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    var len0 = WASM_VECTOR_LEN;
    const ret = wasm.engine_new(ptr0, len0, weights);
    if (ret[2]) {
      throw takeFromExternrefTable0(ret[1]);
    }
    this.__wbg_ptr = ret[0];
    EngineFinalization.register(this, this.__wbg_ptr, this);
    return this;
  }
  /**
   * @param {any} query
   * @param {string} id
   * @returns {number | undefined}
   */
  predict(query, id) {
    const ptr0 = passStringToWasm0(id, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.engine_predict(this.__wbg_ptr, query, ptr0, len0);
    if (ret[2]) {
      throw takeFromExternrefTable0(ret[1]);
    }
    return ret[0] === Number.MAX_SAFE_INTEGER ? void 0 : ret[0];
  }
  /**
   * @param {any} query
   * @returns {any}
   */
  recommend(query) {
    const ret = wasm.engine_recommend(this.__wbg_ptr, query);
    if (ret[2]) {
      throw takeFromExternrefTable0(ret[1]);
    }
    return takeFromExternrefTable0(ret[0]);
  }
  /**
   * Without a file, it removes the device's model.
   * @param {Uint8Array | number[] | null} [file]
   * @param {Uint8Array | number[] | null} [body]
   */
  setDeviceModel(file, body) {
    let ptr0, len0, ptr1, len1;
    try {
      ptr0 = isLikeNone(file) ? 0 : passArray8ToWasm0(file, wasm.__wbindgen_malloc);
      len0 = WASM_VECTOR_LEN;
      ptr1 = isLikeNone(body) ? 0 : passArray8ToWasm0(body, wasm.__wbindgen_malloc);
      len1 = WASM_VECTOR_LEN;
    } catch (e) {
      if (ptr1) {
        wasm.__wbindgen_free(ptr1, len1 * 1, 1);
      }
      if (ptr0) {
        wasm.__wbindgen_free(ptr0, len0 * 1, 1);
      }
      throw e;
    }
    const ret = wasm.engine_setDeviceModel(this.__wbg_ptr, ptr0, len0, ptr1, len1);
    if (ret[1]) {
      throw takeFromExternrefTable0(ret[0]);
    }
  }
  /**
   * Begins to read the published model. [`Self::advance`] does the work.
   * @param {Uint8Array | number[]} file
   * @param {Uint8Array | number[] | null} [body]
   */
  startReading(file, body) {
    let ptr0, len0, ptr1, len1;
    try {
      ptr0 = passArray8ToWasm0(file, wasm.__wbindgen_malloc);
      len0 = WASM_VECTOR_LEN;
      ptr1 = isLikeNone(body) ? 0 : passArray8ToWasm0(body, wasm.__wbindgen_malloc);
      len1 = WASM_VECTOR_LEN;
    } catch (e) {
      if (ptr1) {
        wasm.__wbindgen_free(ptr1, len1 * 1, 1);
      }
      if (ptr0) {
        wasm.__wbindgen_free(ptr0, len0 * 1, 1);
      }
      throw e;
    }
    wasm.engine_startReading(this.__wbg_ptr, ptr0, len0, ptr1, len1);
  }
  /**
   * How much an event's amount or reading time speaks for its item, by which the strongest of its type is found.
   * It goes by the built-in weights, since the store outlasts the owner's.
   * @param {string} kind
   * @param {number | null | undefined} value
   * @param {number | null | undefined} seconds
   * @param {number} words
   * @returns {number}
   */
  strength(kind, value, seconds, words) {
    const val2 = +(isLikeNone(value) ? Number.MAX_SAFE_INTEGER : Math.fround(value));
    const val3 = +(isLikeNone(seconds) ? Number.MAX_SAFE_INTEGER : Math.fround(seconds));
    const val4 = +words;
    const ptr0 = passStringToWasm0(kind, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.engine_strength(this.__wbg_ptr, ptr0, len0, val2, val3, val4);
    return ret;
  }
  /**
   * The weights to train with: `{ weights: [[type, weight]], ratingScale }`.
   * @returns {any}
   */
  weights() {
    const ret = wasm.engine_weights(this.__wbg_ptr);
    return ret;
  }
};
if (void 0) Engine.prototype[void 0] = Engine.prototype.free;
function __wbg_get_imports() {
  const import0 = {
    __proto__: null,
    __wbg___wbindgen_boolean_get_7ad5fa40acd34b97: function(arg0) {
      const v = arg0;
      const ret = typeof v === "boolean" ? v : void 0;
      return isLikeNone(ret) ? 16777215 : ret ? 1 : 0;
    },
    __wbg___wbindgen_is_null_or_undefined_290167c7b4ec06ba: function(arg0) {
      const ret = arg0 == null;
      return ret;
    },
    __wbg___wbindgen_is_object_4d0b3e7add4a4675: function(arg0) {
      const val = arg0;
      const ret = typeof val === "object" && val !== null;
      return ret;
    },
    __wbg___wbindgen_number_get_b43464d9a51bf96f: function(arg0, arg1) {
      const obj = arg1;
      const ret = typeof obj === "number" ? obj : void 0;
      getDataViewMemory0().setFloat64((arg0 >>> 0) + 8 * 1, isLikeNone(ret) ? 0 : ret, true);
      getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, !isLikeNone(ret), true);
    },
    __wbg___wbindgen_string_get_79aced79d7fa0b56: function(arg0, arg1) {
      const obj = arg1;
      const ret = typeof obj === "string" ? obj : void 0;
      var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      var len1 = WASM_VECTOR_LEN;
      getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
      getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
    },
    __wbg___wbindgen_throw_a69a1cfc42edeaa0: function(arg0, arg1) {
      throw new Error(getStringFromWasm0(arg0, arg1));
    },
    __wbg_getTime_cd42cb4658ab6b3f: function(arg0) {
      const ret = arg0.getTime();
      return ret;
    },
    __wbg_get_f60da4b03334108f: function() {
      return handleError(function(arg0, arg1) {
        const ret = Reflect.get(arg0, arg1);
        return ret;
      }, arguments);
    },
    __wbg_get_unchecked_d336d9096ad9175f: function(arg0, arg1) {
      const ret = arg0[arg1 >>> 0];
      return ret;
    },
    __wbg_has_0f827fc28b3a7efc: function() {
      return handleError(function(arg0, arg1) {
        const ret = Reflect.has(arg0, arg1);
        return ret;
      }, arguments);
    },
    __wbg_instanceof_Date_5a204de1f93e56e8: function(arg0) {
      let result;
      try {
        result = arg0 instanceof Date;
      } catch (_) {
        result = false;
      }
      const ret = result;
      return ret;
    },
    __wbg_isArray_8492a18557f65e14: function(arg0) {
      const ret = Array.isArray(arg0);
      return ret;
    },
    __wbg_iterator_6affe24e895f4d1e: function() {
      const ret = Symbol.iterator;
      return ret;
    },
    __wbg_keys_af9da128f37e6614: function(arg0) {
      const ret = Object.keys(arg0);
      return ret;
    },
    __wbg_length_b759258cbcb7eee4: function(arg0) {
      const ret = arg0.length;
      return ret;
    },
    __wbg_new_12418175a4e88b0d: function(arg0, arg1) {
      const ret = new Error(getStringFromWasm0(arg0, arg1));
      return ret;
    },
    __wbg_new_6c8302ee24a11b7b: function() {
      const ret = new Object();
      return ret;
    },
    __wbg_new_faf1c9a2329cf89c: function() {
      const ret = new Array();
      return ret;
    },
    __wbg_parse_799ec5175b999c2a: function(arg0, arg1) {
      const ret = Date.parse(getStringFromWasm0(arg0, arg1));
      return ret;
    },
    __wbg_set_3912bdb7f7ef34c4: function() {
      return handleError(function(arg0, arg1, arg2) {
        const ret = Reflect.set(arg0, arg1, arg2);
        return ret;
      }, arguments);
    },
    __wbg_set_7bc5962bc5c5e39a: function(arg0, arg1, arg2) {
      arg0[arg1 >>> 0] = arg2;
    },
    __wbg_set_e4b9a833d288759a: function(arg0, arg1, arg2) {
      arg0[arg1] = arg2;
    },
    __wbg_stringify_ccda0a9728d9522a: function() {
      return handleError(function(arg0) {
        const ret = JSON.stringify(arg0);
        return ret;
      }, arguments);
    },
    __wbindgen_generic_0000000000000001: function(arg0) {
      const ret = arg0;
      return ret;
    },
    __wbindgen_generic_0000000000000002: function(arg0, arg1) {
      const ret = getStringFromWasm0(arg0, arg1);
      return ret;
    },
    __wbindgen_init_externref_table: function() {
      const table = wasm.__wbindgen_externrefs;
      table.set(0, void 0);
      table.set(1024, void 0);
      table.set(1025, null);
      table.set(1026, true);
      table.set(1027, false);
    }
  };
  return {
    __proto__: null,
    "./engine_bg.js": import0
  };
}
var EngineFinalization = typeof FinalizationRegistry === "undefined" ? { register: () => {
}, unregister: () => {
} } : new FinalizationRegistry((ptr) => wasm.__wbg_engine_free(ptr, 1));
function addToExternrefTable0(obj) {
  const idx = wasm.__externref_table_alloc();
  wasm.__wbindgen_externrefs.set(idx, obj);
  return idx;
}
var cachedDataViewMemory0 = null;
function getDataViewMemory0() {
  if (cachedDataViewMemory0 === null || cachedDataViewMemory0.buffer.detached === true || cachedDataViewMemory0.buffer.detached === void 0 && cachedDataViewMemory0.buffer !== wasm.memory.buffer) {
    cachedDataViewMemory0 = new DataView(wasm.memory.buffer);
  }
  return cachedDataViewMemory0;
}
function getStringFromWasm0(ptr, len) {
  ptr = ptr >>> 0;
  if (len <= 12) {
    const mem = getUint8ArrayMemory0();
    const end = ptr + len;
    let str = "";
    let i = ptr;
    for (; i + 4 <= end; i += 4) {
      const a = mem[i], b = mem[i + 1], c = mem[i + 2], d = mem[i + 3];
      if ((a | b | c | d) > 127) break;
      str += String.fromCharCode(a, b, c, d);
    }
    for (; i < end; i++) {
      if (mem[i] > 127) break;
      str += String.fromCharCode(mem[i]);
    }
    if (i === end) return str;
  }
  return decodeText(getUint8ArrayMemory0().subarray(ptr, ptr + len));
}
var cachedUint8ArrayMemory0 = null;
function getUint8ArrayMemory0() {
  if (cachedUint8ArrayMemory0 === null || cachedUint8ArrayMemory0.byteLength === 0) {
    cachedUint8ArrayMemory0 = new Uint8Array(wasm.memory.buffer);
  }
  return cachedUint8ArrayMemory0;
}
function handleError(f, args) {
  try {
    return f.apply(this, args);
  } catch (e) {
    const idx = addToExternrefTable0(e);
    wasm.__wbindgen_exn_store(idx);
    return null;
  }
}
function isLikeNone(x) {
  return x === void 0 || x === null;
}
function passArray8ToWasm0(arg, malloc) {
  const ptr = malloc(arg.length * 1, 1) >>> 0;
  getUint8ArrayMemory0().set(arg, ptr / 1);
  WASM_VECTOR_LEN = arg.length;
  return ptr;
}
function passStringToWasm0(arg, malloc, realloc) {
  if (realloc === void 0) {
    const buf = cachedTextEncoder.encode(arg);
    const ptr2 = malloc(buf.length, 1) >>> 0;
    getUint8ArrayMemory0().subarray(ptr2, ptr2 + buf.length).set(buf);
    WASM_VECTOR_LEN = buf.length;
    return ptr2;
  }
  let len = arg.length;
  let ptr = malloc(len, 1) >>> 0;
  const mem = getUint8ArrayMemory0();
  let offset = 0;
  for (; offset < len; offset++) {
    const code = arg.charCodeAt(offset);
    if (code > 127) break;
    mem[ptr + offset] = code;
  }
  if (offset !== len) {
    if (offset !== 0) {
      arg = arg.slice(offset);
    }
    ptr = realloc(ptr, len, len = offset + arg.length * 3, 1) >>> 0;
    const view = getUint8ArrayMemory0().subarray(ptr + offset, ptr + len);
    const ret = cachedTextEncoder.encodeInto(arg, view);
    offset += ret.written;
    ptr = realloc(ptr, len, offset, 1) >>> 0;
  }
  WASM_VECTOR_LEN = offset;
  return ptr;
}
function takeFromExternrefTable0(idx) {
  const value = wasm.__wbindgen_externrefs.get(idx);
  wasm.__externref_table_dealloc(idx);
  return value;
}
var cachedTextDecoder = new TextDecoder("utf-8", { ignoreBOM: true });
cachedTextDecoder.decode();
var MAX_SAFARI_DECODE_BYTES = 2146435072;
var numBytesDecoded = 0;
function decodeText(bytes) {
  numBytesDecoded += bytes.length;
  if (numBytesDecoded >= MAX_SAFARI_DECODE_BYTES) {
    cachedTextDecoder = new TextDecoder("utf-8", { ignoreBOM: true });
    cachedTextDecoder.decode();
    numBytesDecoded = bytes.length;
  }
  return cachedTextDecoder.decode(bytes);
}
var cachedTextEncoder = new TextEncoder();
if (!("encodeInto" in cachedTextEncoder)) {
  cachedTextEncoder.encodeInto = function(arg, view) {
    const buf = cachedTextEncoder.encode(arg);
    view.set(buf);
    return {
      read: arg.length,
      written: buf.length
    };
  };
}
var WASM_VECTOR_LEN = 0;
var wasmModule;
var wasmInstance;
var wasm;
function __wbg_finalize_init(instance, module) {
  wasmInstance = instance;
  wasm = instance.exports;
  wasmModule = module;
  cachedDataViewMemory0 = null;
  cachedUint8ArrayMemory0 = null;
  wasm.__wbindgen_start();
  return wasm;
}
async function __wbg_load(module, imports) {
  if (false) {
    if (!module.ok) {
      throw new Error(`failed to fetch Wasm: ${module.status} ${module.statusText} fetching '${module.url}'`);
    }
    if (typeof WebAssembly.instantiateStreaming === "function") {
      try {
        return await WebAssembly.instantiateStreaming(module, imports);
      } catch (e) {
        const validResponse = expectedResponseType(module.type);
        if (validResponse && module.headers.get("Content-Type") !== "application/wasm") {
          console.warn("`WebAssembly.instantiateStreaming` failed because your server does not serve Wasm with `application/wasm` MIME type. Falling back to `WebAssembly.instantiate` which is slower. Original error:\n", e);
        } else {
          throw e;
        }
      }
    }
    const bytes = await module.arrayBuffer();
    return await WebAssembly.instantiate(bytes, imports);
  } else {
    const instance = await WebAssembly.instantiate(module, imports);
    if (instance instanceof WebAssembly.Instance) {
      return { instance, module };
    } else {
      return instance;
    }
  }
  function expectedResponseType(type) {
    switch (type) {
      case "basic":
      case "cors":
      case "default":
        return true;
    }
    return false;
  }
}
var __wbg_init_promise;
async function __wbg_init(module_or_path) {
  if (wasm !== void 0) return wasm;
  if (__wbg_init_promise === void 0) {
    __wbg_init_promise = __wbg_init_once(module_or_path);
    __wbg_init_promise.catch(() => {
      __wbg_init_promise = void 0;
    });
  }
  return __wbg_init_promise;
}
async function __wbg_init_once(module_or_path) {
  if (module_or_path !== void 0) {
    if (Object.getPrototypeOf(module_or_path) === Object.prototype) {
      ({ module_or_path } = module_or_path);
    } else {
      console.warn("using deprecated parameters for the initialization function; pass a single object instead");
    }
  }
  const imports = __wbg_get_imports();
  if (typeof module_or_path === "string" || false || typeof URL === "function" && module_or_path instanceof URL) {
    module_or_path = fetch(module_or_path);
  }
  const { instance, module } = await __wbg_load(await module_or_path, imports);
  return __wbg_finalize_init(instance, module);
}

// www/src/engine/download.ts
function downloadEngine(isFull) {
  const [state, name] = [page(), isFull ? "engine-full-32e1e0ac4665.wasm" : "engine-3684851d3cab.wasm"];
  state.engines ??= /* @__PURE__ */ new Map();
  return cached(state.engines, name, () => downloadRuntimeFile(name));
}

// www/src/engine/load.ts
async function start(isFull, bindings) {
  const [bytes, loaded2] = await Promise.all([downloadEngine(isFull), bindings]);
  await loaded2.default({ module_or_path: bytes }).catch((error) => {
    throw wasmRefused(error);
  });
  return loaded2;
}
var loadSmallEngine = once(() => start(false, { default: __wbg_init, Engine }));
var loadFullEngine = once(
  () => start(true, imported("the full engine's script", import("./full-ZJBSTQG4.js")))
);

// www/src/engine/models.ts
var numberOf = (given) => given == null ? void 0 : Number(given);
var Models = class {
  engine;
  /** Why the engine runs without the device's model, if one is stored that it cannot read. */
  skipped;
  /** Reads the same published model into the full engine. It is unset once `engine` is that one. */
  #readFull;
  /** The stamp of the device's model that the engine has, or has skipped. */
  #deviceStamp;
  #upgrading;
  constructor(engine, readFull) {
    this.engine = engine;
    this.#readFull = readFull;
  }
  /** A caller's history has not been checked yet, so its fields may be of any type. */
  strengthOf = ({ type = "view", value, reading }) => this.engine.strength(
    `${type}`,
    numberOf(value),
    numberOf(reading?.seconds),
    numberOf(reading?.words) ?? 0
  );
  /** Call it only because of the page's code or markup, since the host sees the download. */
  async useFullEngine() {
    requireFullEngine();
    const full = await this.#readFull?.();
    if (full && full !== this.engine) {
      this.engine = full;
      this.#readFull = this.#deviceStamp = this.skipped = void 0;
    }
    return this.engine;
  }
  /**
   * Brings the device's model up to date, and gives the stored history. Any tab may have trained or erased since
   * the last query, so the store is read each time. If that fails, the published model still serves.
   */
  async sync(store, withHistory, report) {
    if (this.#readFull && needsFullEngine()) {
      this.#upgrading ??= this.useFullEngine().catch(report);
      await this.#upgrading;
    }
    const [engine, known] = [this.engine, this.#deviceStamp];
    const snapshot = await readSnapshot(store, known, withHistory).catch((error) => {
      report(error);
      return {};
    });
    const { history = [], stamp, model } = snapshot;
    const body = model && await decompress(engine, model);
    if (stamp === this.#deviceStamp) return history;
    if (engine !== this.engine || known !== this.#deviceStamp) return this.sync(store, withHistory, report);
    this.#setDeviceModel(model, body);
    this.#deviceStamp = stamp;
    return history;
  }
  /** A model that the engine cannot read is left in the store as it is. */
  #setDeviceModel(file, body) {
    this.skipped = void 0;
    try {
      engineCall(() => this.engine.setDeviceModel(file, body));
    } catch (cause) {
      const needsFull = isForFullEngine(cause);
      if (!needsFull && cause.code !== "model") throw cause;
      this.engine.setDeviceModel();
      const advice = needsFull ? 'to use it here, set engine="full" or build with --engine full' : "train again";
      this.skipped = new HushrecError("model", `the device's model is skipped; ${advice}`, { cause });
    }
  }
};
async function readModels(build, path, options) {
  const downloading = path ? download(new URL(path, build?.folder), "model") : void 0;
  async function readInto(loading) {
    const [bindings, file] = await Promise.all([loading, downloading]);
    return readModel(createEngine(bindings, build, options), file);
  }
  const readFull = once(() => readInto(loadFullEngine()));
  if (!needsFullEngine()) {
    try {
      return new Models(await readInto(loadSmallEngine()), readFull);
    } catch (error) {
      if (!isForFullEngine(error)) throw error;
      requireFullEngine();
    }
  }
  return new Models(await readFull());
}
var loaded = /* @__PURE__ */ new Map();
function loadModels(build, path, store, options) {
  const key = [build?.folder, path, store.name, store.policy.storage, options.weights, options.ratingScale];
  return cached(loaded, JSON.stringify(key), () => readModels(build, path, options));
}

// www/src/store/policy.ts
function applyConditions(options, site) {
  if (site !== void 0) page().stores.add(storeOf(site));
  listen();
  const isTypo = (name) => nearest(name, ["consent"]) && name !== "consent";
  const { consent = "granted", respectGpc } = options;
  if (consent !== "granted" || Object.keys(options).some(isTypo)) turnOn("requiresConsent");
  if (respectGpc) turnOn("respectsGpc");
  followMarkup();
}
function policyOf(options) {
  const typo = misspelt();
  if (typo) throw typo;
  const inMarkup = (name) => elements().flatMap((element) => element.getAttribute(name) ?? []);
  const [places, days] = [inMarkup("storage"), inMarkup("retention-days").map(Number)];
  const { storage = places[0] ?? "local", retentionDays = days[0] ?? Infinity } = options;
  if (![storage, ...places].every((place) => ["local", "session", "memory"].includes(place)))
    throw expected("storage", '"local", "session" or "memory"');
  if (!days.every((count) => count > 0)) throw expected("retention-days", "a number above 0");
  if (!(typeof retentionDays === "number" && retentionDays > 0))
    throw expected("retentionDays", "a number above 0");
  return { storage, retentionDays };
}

// www/src/options.ts
var OPTIONS = [
  ...["model", "engine", "site", "item", "items", "weights", "ratingScale", "onUnknown", "onError"],
  ...["storage", "consent", "retentionDays", "respectGpc"]
];
function applyToPage(options, folder) {
  if (options.engine !== "small") requireFullEngine();
  const site = options.site ?? siteOf(folder);
  applyConditions(options, site);
  startLoading();
  return site;
}
function modelFolder(options) {
  requireObject(options, "options", 'like { model: "/hushrec/" }');
  return options.model === void 0 ? void 0 : folderUrl(options.model);
}
function folderUrl(model) {
  try {
    const url = new URL(model, globalThis.document?.baseURI ?? globalThis.location?.href);
    url.pathname = url.pathname.replace(/\/(manifest\.json)?$/, "").concat("/");
    return url;
  } catch {
    throw expected("model", "the URL of the folder that `hushrec build` wrote");
  }
}
function siteOf(folder) {
  return folder && !isForeign(folder) ? new URL("..", folder).pathname : "/";
}

// www/src/recommender/claim.ts
var FROZEN = "hush-rec:not([unique=off]):is(:hover,:focus-within)";
var claim = async (list, candidates, count = Infinity) => {
  if (!list?.nodeType) throw expected("list", "an element");
  if (!Array.isArray(candidates) || !candidates.every((result) => result?.id))
    throw expected("candidates", "a list of results");
  if (!(count >= 0)) throw expected("count", "at least 0");
  const state = page();
  const frozen = [...state.elements].filter((element) => element.matches(FROZEN));
  const taken = claimedBesides(list).concat(frozen.flatMap(({ results }) => results.map(({ id }) => id)));
  const free = candidates.filter(({ id }) => !taken.includes(id)).slice(0, count);
  state.claims ??= /* @__PURE__ */ new Map();
  const [before, ids] = [state.claims.get(list), free.map(({ id }) => id)];
  state.claims.set(list, ids);
  if (`${before}` !== `${ids}`) announce(LOADING);
  return free;
};

// www/src/recommender/queries.ts
function queriesOf(models, store, options, manifest) {
  const report = reporterOf(options);
  const hidden = [manifest?.deny, manifest?.withheld].flatMap((ids) => ids ?? []);
  const reported = /* @__PURE__ */ new Set();
  function reportOnce(error) {
    if (!reported.has(error.message)) report(error);
    reported.add(error.message);
  }
  async function sync(withHistory) {
    const history = await models.sync(store, withHistory, report);
    if (models.skipped) reportOnce(models.skipped);
    return history;
  }
  async function complete(query) {
    requireObject(query, "query");
    const stored = await sync(!query.history);
    const { defaults = true, ...rest } = query;
    const history = query.history ?? stored;
    const now = /* @__PURE__ */ new Date();
    const here = { time: now, utcOffset: -now.getTimezoneOffset(), hidden, blank: manifest?.blank };
    return {
      defaults: [here, defaults && manifest?.query || {}],
      ...rest,
      // The engine refuses what is not a list, and says so.
      history: Array.isArray(history) ? shorten(history, models.strengthOf) : history
    };
  }
  async function answer(query, ask) {
    const completed = await complete(query);
    try {
      return engineCall(() => ask(models.engine, completed));
    } catch (error) {
      if (!isForFullEngine(error)) throw error;
      await models.useFullEngine();
      return answer(query, ask);
    }
  }
  async function recommend(query = {}) {
    const ranking = await answer(query, (engine, completed) => engine.recommend(completed));
    if (ranking.unknown.length) options.onUnknown?.(ranking.unknown);
    for (const id of ranking.unmatched)
      reportOnce(new HushrecError("input", `\`deny\` or \`pin\` names \`${id}\`, which is no item`));
    return ranking.items;
  }
  return {
    recommend,
    similar: async (id, query) => recommend({ ...query, item: checkedId(id, "id"), history: [] }),
    async predict(id, query) {
      const item = checkedId(id, "id");
      const predict = (engine, completed) => engine.predict(completed, item);
      return await answer({ ...query, defaults: false }, predict) ?? null;
    },
    ask: async ({ strategy = "tree", skipped, ...query } = {}) => recommend({ ...query, ask: strategy, skip: skipped }),
    async interests(query) {
      const full = await models.useFullEngine();
      const tags = await answer({ ...query, defaults: false }, (_, completed) => full.interests(completed));
      return tags.map(([item, value]) => ({ item, type: "trait", value }));
    },
    async predictLinks(request) {
      const full = await models.useFullEngine();
      return engineCall(() => full.predictLinks(request));
    },
    async item(id) {
      await sync(false);
      const found = models.engine.item(checkedId(id, "id"));
      if (!found || hidden.includes(found[0])) return null;
      const [ownId, title, url, pairs, description, section] = found;
      const values = /* @__PURE__ */ new Map();
      for (const [name, text] of pairs) values.set(name, [...values.get(name) ?? [], text]);
      const texts = { ...description && { description }, ...section && { section } };
      return { id: ownId, title, url, ...texts, attributes: Object.fromEntries(values) };
    }
  };
}

// www/src/store/readings.ts
async function recordReading(store, isItem, time, reading) {
  const resumed = latest(page().resumed, store.name);
  if (withheld() || time < resumed && resumed <= Date.now()) return false;
  const isView = (event) => event.time === time && event.type === "view" && !event.count && isItem(event.item);
  return store.run("readwrite", async (tx) => {
    const [paused, recent] = await Promise.all([tx.get("paused"), readRecent(tx)]);
    if (paused) return false;
    const events = recent.some(isView) ? recent : await readOwn(tx);
    const view = events.findLast(isView);
    if (!view || reading.seconds < (view.reading?.seconds ?? 0)) return false;
    view.reading = reading;
    if (events === recent) await tx.set("recent", recent);
    else await writeHistory(tx, events, store.compact, view);
    return true;
  });
}

// www/src/store/late-consent.ts
var ANY_ITEM = "";
var entryOf = (event, profile = "") => keyOf(event) + profile;
var LateConsent = class {
  #store;
  #backend;
  /** The events that the page has tracked while the visitor had given no answer. */
  #events = /* @__PURE__ */ new Map();
  /** Each rolls back something other than events. */
  #undos = /* @__PURE__ */ new Set();
  #rolledBack = [];
  #rolledBackAt = 0;
  /** Resolves after the last write, so that a rollback never runs before one. */
  #queue = Promise.resolve();
  #hasWritten = false;
  #unsubscribe;
  /** Stores again what was removed together with the events. */
  afterRestoring;
  constructor(store, backend) {
    this.#store = store;
    this.#backend = backend;
  }
  noteWrite(writing) {
    this.#hasWritten = true;
    this.#queue = Promise.allSettled([this.#queue, writing]).then(() => {
    });
    this.#unsubscribe ??= subscribe(this.#store.name, () => this.#onChange());
  }
  noteEvent(event, record2, profile) {
    if (page().answer === void 0) this.#events.set(entryOf(event, profile), record2);
  }
  noteUndo(undo) {
    this.#undos.add(undo);
  }
  #onChange() {
    const { answer } = page();
    if (answer === void 0 && this.#hasWritten && withheld()) {
      this.#hasWritten = false;
      this.#rolledBackAt = Date.now();
      this.#enqueue(() => this.#rollBack());
    }
    if (answer && this.#rolledBackAt) this.#enqueue(() => this.#restore());
  }
  #enqueue(step) {
    this.#queue = this.#queue.then(step).catch((error) => console.error("hushrec:", error));
  }
  async #rollBack() {
    const noted = new Map(this.#events);
    this.#events.clear();
    const take = (event, profile) => {
      const record2 = noted.get(entryOf(event, profile)) ?? noted.get(entryOf({ ...event, item: ANY_ITEM }, profile));
      return !!record2 && this.#rolledBack.push([event, record2]) > 0;
    };
    await this.#backend("readwrite", async (tx) => {
      await dropFromHistory(tx, take, this.#store.compact);
      await dropFromProfiles(tx, take);
      await dropFrom(tx, "impressions", ({ time }) => time >= page().start);
      for (const undo of this.#undos) await undo(tx);
    });
  }
  async #restore() {
    if (withheld() || !this.#rolledBack[0]) return;
    const entries = this.#rolledBack.splice(0);
    if (erasedAt(this.#store.name) >= this.#rolledBackAt) return;
    await Promise.all(entries.map(([event, record2]) => record2(event)));
    await this.afterRestoring?.();
    announce(this.#store.name);
  }
};

// www/src/store/recorder.ts
var MAX_RECENT = 200;
var MAX_UNRESOLVED = 200;
var OPENING = 200;
var mayRecord = (store, event) => !withheld() && event.time >= store.cutoff() && !isStaleView(store, event);
async function record(store, event, isUnresolved = false) {
  if (!mayRecord(store, event)) return false;
  const again = (stored) => record(store, stored, isUnresolved);
  store.lateConsent.noteEvent(isUnresolved ? { ...event, item: ANY_ITEM } : event, again);
  if (!store.batch) {
    const events = [];
    store.batch = { events, isStored: append(store, events, isUnresolved) };
  }
  store.batch.events.push(event);
  return store.batch.isStored;
}
async function recordInProfile(store, strengthOf, event, name) {
  if (!mayRecord(store, event)) return false;
  store.lateConsent.noteEvent(event, (stored) => recordInProfile(store, strengthOf, stored, name), name);
  return store.run("readwrite", async (tx) => {
    if (await tx.get("paused")) return false;
    await addToProfiles(tx, [{ name, history: [event] }], strengthOf);
    return true;
  });
}
function isStaleView({ name, policy }, { type, time }) {
  const { start: start2, erased, resumed } = page();
  const times = [policy.storage === "memory" ? latest(erased, name) : erasedAt(name), latest(resumed, name)];
  const began = time < start2 + OPENING ? Date.now() - performance.now() : time;
  const isAfterView = (then) => (then < start2 ? began : time) < then && then <= Date.now();
  return type === "view" && time >= start2 && times.some(isAfterView);
}
function append(store, events, areUnresolved) {
  let triedMoving = false;
  const write = () => store.run("readwrite", async (tx) => {
    store.batch = void 0;
    const [paused, recent] = await Promise.all([tx.get("paused"), readRecent(tx)]);
    if (paused) return false;
    const added = events.filter((event) => !isStaleView(store, event));
    const all = [...recent, ...added];
    await tx.set("recent", all[0] && all);
    if (areUnresolved && added[0]) {
      const views = [
        ...await tx.get("unresolved") ?? [],
        ...added.map(({ item, time }) => ({ item, time }))
      ];
      await tx.set("unresolved", views.slice(-MAX_UNRESOLVED));
    }
    const opened = new Set(events.map(({ item, type }) => type === "view" && item));
    await dropFrom(tx, "impressions", ({ item }) => opened.has(item));
    if (recent.length + events.length > MAX_RECENT && !triedMoving) {
      triedMoving = true;
      await writeHistory(tx, await readOwn(tx), store.compact);
    }
    return true;
  });
  return write().catch((error) => {
    store.batch = void 0;
    if (!triedMoving) throw error;
    return write();
  });
}

// www/src/store/import.ts
var total = (events) => events.reduce((sum, event) => sum + countOf(event), 0);
function importEvents(store, { own, others, profiles }, strengthOf) {
  const unexpired = (events) => events.filter(({ time }) => time >= store.cutoff());
  return store.run("readwrite", async (tx) => {
    const additions = profiles.map(({ name, history }) => ({ name, history: unexpired(history) }));
    let added = await addToProfiles(tx, additions, strengthOf);
    if (own.length) {
      const before = await readOwn(tx);
      const after = mergedOwn(before, unexpired(own), strengthOf);
      await writeHistory(tx, after, store.compact);
      added += total(after) - total(before);
    }
    if (others.length) {
      const before = await readList(tx, "imported");
      const after = merged(before, others);
      await writeList(tx, "imported", after, before.length);
      added += after.length - before.length;
    }
    return added;
  });
}

// www/src/recommender/import.ts
var EVENTS_PER_TASK = 3e3;
function eventsOf(source) {
  if (typeof source === "object" && source !== null) {
    if (Symbol.iterator in source) return source;
    if (source.format === "hushrec-history" && Array.isArray(source.events)) {
      if (source.version === 1) return source.events;
      throw new HushrecError("input", "this export comes from a newer hushrec; update hushrec to import it");
    }
  }
  throw expected("events", "a list of events, or what export() returned");
}
function profileOf(name, events) {
  const foreign = events.findIndex((event) => !isOwn(event));
  if (foreign >= 0) throw expected(`events[${foreign}]`, "without `user` and `session` in a profile");
  return { name: checkedId(name, "profile"), history: events.map(dated) };
}
function* checkedEvents(engine, source) {
  const events = [];
  for (const event of [...eventsOf(source)]) {
    if (events.push(checkedEvent(engine, event, `events[${events.length}].`)) % EVENTS_PER_TASK === 0) yield;
  }
  return events;
}
function* readImport(engine, source, into) {
  requireObject(into, "into", 'like { profile: "ann" }');
  refuseUnknown(into, ["profile"]);
  const events = yield* checkedEvents(engine, source);
  const own = events.filter(isOwn);
  if (into.profile !== void 0) {
    return {
      own: [],
      others: [],
      profiles: [profileOf(into.profile, Symbol.iterator in source ? events : own)]
    };
  }
  const profiles = source.profiles ?? [];
  if (!Array.isArray(profiles)) throw expected("profiles", "a list");
  const named = [];
  for (const profile of profiles)
    named.push(profileOf(profile?.name, yield* checkedEvents(engine, profile?.history)));
  return { own: own.map(dated), others: events.filter((event) => !isOwn(event)), profiles: named };
}
async function importInto(store, models, source, into = {}) {
  const erasedAt2 = () => latest(page().erased, store.name);
  const [reading, lastErasure] = [readImport(models.engine, source, into), erasedAt2()];
  for (; ; ) {
    const step = reading.next();
    if (step.done) return importEvents(store, step.value, models.strengthOf);
    await nextTask();
    if (erasedAt2() !== lastErasure)
      throw new HushrecError("erased", "the history was erased during the import; import again");
  }
}

// www/src/recommender/tracking.ts
var profileName = (name) => name === void 0 ? name : checkedId(name, "profile");
var trackingOf = (models, store, resolve) => ({
  async track(id, details = {}) {
    requireObject(details ?? {}, "details");
    refuseUnknown(details, ["type", "value", "time", "context", "reading", "profile"]);
    const { profile, ...rest } = { ...details };
    const [event, name] = [checkedEvent(models.engine, { ...rest, item: id }), profileName(profile)];
    if (isPrerendering()) await activation();
    const own = dated({ ...event, item: resolve(event.item) });
    const isStored = await (name ? recordInProfile(store, models.strengthOf, own, name) : record(store, own));
    if (isStored) store.announceChange("added");
    return isStored;
  },
  async trackReading(id, details) {
    requireObject(details, "details");
    refuseUnknown(details, ["time", "reading"]);
    const { item, time, reading } = checkedEvent(models.engine, { ...details, item: id });
    if (time === void 0 || !reading) throw expected("details", "{ time, reading }");
    return recordReading(store, (id2) => resolve(id2) === resolve(item), time, reading);
  },
  async withdraw(id, which = {}) {
    requireObject(which, "which");
    refuseUnknown(which, ["type", "time", "profile"]);
    const { item, time } = checkedEvent(models.engine, { item: id, time: which.time });
    const types = which.type == null ? OPINIONS : [which.type];
    if (typeof types[0] !== "string" || !types[0]) throw expected("type", 'a name such as "like"');
    const isMeant = (event) => types.includes(event.type) && event.time === (time ?? event.time) && resolve(event.item) === resolve(item);
    await withdrawEvents(store, isMeant, profileName(which.profile));
  },
  async trackShown(ids) {
    if (!Array.isArray(ids)) throw expected("ids", "a list");
    if (isPrerendering()) await activation();
    return trackImpressions(
      store,
      ids.map((id) => resolve(checkedId(id, "id")))
    );
  },
  async import(source, into) {
    const added = await importInto(store, models, source, into);
    store.announceChange("added");
    return added;
  }
});

// www/src/recommender/index.ts
var importTraining = () => imported("the training code", import("./training-75V6TVGS.js"));
var importComparison = () => imported("the comparison code", import("./comparison-KD5XO4K2.js"));
function createRecommender(models, store, options, manifest) {
  const resolve = (id) => models.engine.item(id)?.[0] ?? id;
  if (manifest) store.idOf = manifest.shards ? (id) => models.engine.item(id)?.[0] : resolve;
  store.strengthOf = models.strengthOf;
  const trainingContext = () => ({ engine: models.engine, store, options });
  return {
    ...controlsOf(store, resolve),
    ...queriesOf(models, store, options, manifest),
    ...trackingOf(models, store, resolve),
    claim,
    compare: async (name, sides) => (await importComparison()).compare(store, name, sides),
    async train(request = {}) {
      const [{ train }] = await Promise.all([importTraining(), models.useFullEngine()]);
      const trained = await train(trainingContext(), request);
      store.announceChange("added");
      return trained;
    },
    evaluate: async (request = {}) => (await importTraining()).evaluate(trainingContext(), request)
  };
}

// www/src/store/retention.ts
async function expire(backend, cutoff, compact) {
  const isExpired = ({ time }) => time < cutoff;
  const isDue = async (tx) => {
    for (const key of ["recent", ...DATED]) if ((await tx.get(key))?.some(isExpired)) return true;
    if ((await tx.get("oldest") ?? cutoff) < cutoff) return true;
    return (await readProfiles(tx)).some(({ history }) => history.some(isExpired));
  };
  if (!await backend("readonly", isDue)) return;
  await backend("readwrite", async (tx) => {
    for (const key of DATED) await dropFrom(tx, key, isExpired);
    await dropFromProfiles(tx, isExpired);
    if (await dropFromHistory(tx, isExpired, compact)) await dropModel(tx);
  });
}

// www/src/store/store.ts
var DAY = 864e5;
var Store = class {
  constructor(name, policy) {
    this.name = name;
    this.policy = policy;
    this.#backend = { local: indexedDb, session, memory }[policy.storage](name);
    this.lateConsent = new LateConsent(this, this.#backend);
    this.swept = this.#sweep();
  }
  name;
  policy;
  #backend;
  lateConsent;
  /** Resolves once the retention has been applied to all that the site has stored. It does not reject. */
  swept;
  /** The write that further tracked events may still join. */
  batch;
  /** Keeps every event. A query can take them all, and the code that shortens a history comes with the engine. */
  compact = (events) => [events, events];
  /** The retention also holds for what was stored with a consent, or in a place, that no longer applies. */
  async #sweep() {
    const cutoff = this.cutoff();
    if (cutoff === -Infinity) return;
    dropReportNotes(this.name, cutoff);
    const backends = [session(this.name), ...(await databasesIn(this.name)).map(indexedDb)];
    await Promise.allSettled(backends.map((backend) => expire(backend, cutoff, this.compact)));
  }
  /** The time before which nothing is kept. */
  cutoff() {
    return Date.now() - this.policy.retentionDays * DAY;
  }
  /** Runs a transaction. Nothing passes here without consent, or outlives the retention. */
  async run(mode, work) {
    this.batch = void 0;
    if (withheld()) {
      throw new HushrecError(
        "withheld",
        "storage is withheld; see status(), and call consent(true) once given"
      );
    }
    const cutoff = this.cutoff();
    const start2 = () => this.#backend(mode, work);
    const running = cutoff > -Infinity ? expire(this.#backend, cutoff, this.compact).then(start2) : start2();
    if (mode === "readwrite") this.lateConsent.noteWrite(running);
    return running;
  }
  /** Gives `otherwise` where nothing may be read. */
  async read(work, otherwise) {
    return withheld() ? otherwise : this.run("readonly", work);
  }
  /** Tells this page and the other tabs. */
  announceChange(message = "changed") {
    tell(message, this.name);
    announce(this.name);
  }
  async setPaused(paused) {
    const time = Date.now();
    page().reporters?.get(this.name)?.hold();
    const wasPaused = await this.run("readwrite", async (tx) => {
      const before = await tx.get("paused");
      await tx.set("paused", paused || void 0);
      return before;
    });
    if (wasPaused && !paused) {
      page().resumed[this.name] = time;
      tell("resumed", this.name, time);
    }
    this.announceChange();
  }
};

// www/src/store/resolving-store.ts
var ResolvingStore = class extends Store {
  /** Both are set once the engine has loaded, and `idOf` only with a published model. */
  strengthOf;
  idOf;
  compact = (events) => {
    const own = this.strengthOf ? limitViews(events, this.strengthOf) : events;
    return [own, shorten(own, this.strengthOf)];
  };
  async read(work, otherwise) {
    const [result, unresolved] = await super.read(
      (tx) => Promise.all([work(tx), tx.get("unresolved")]),
      [otherwise, void 0]
    );
    const { idOf } = this;
    if (!idOf || !unresolved?.some(({ item }) => idOf(item))) return result;
    const again = (tx) => resolveViews(tx, idOf, this.compact).then(() => work(tx));
    return this.run("readwrite", again).catch(() => result);
  }
};
async function resolveViews(tx, idOf, compact) {
  const unresolved = await tx.get("unresolved") ?? [];
  const resolved = unresolved.flatMap((view) => {
    const id = idOf(view.item);
    return id ? { ...view, id } : [];
  });
  const rest = unresolved.filter(({ item }) => !idOf(item));
  await tx.set("unresolved", rest[0] && rest);
  const recent = await readRecent(tx);
  const areRecent = resolved.every(({ time }) => recent.some((event) => event.time === time));
  const events = areRecent ? recent : await readOwn(tx);
  const byTime = new Map(resolved.map((view) => [view.time, view]));
  for (const event of events) {
    const view = byTime.get(event.time);
    if (event.type === "view" && event.item === view?.item) event.item = view.id;
  }
  if (areRecent) await tx.set("recent", recent[0] && recent);
  else await writeHistory(tx, events, compact);
  await dropFrom(
    tx,
    "impressions",
    ({ item, time }) => resolved.some((view) => view.id === item && view.time >= time)
  );
}

// www/src/open.ts
async function open(options = {}) {
  const folder = modelFolder(options);
  applyToPage(options, folder);
  if (!folder) return openBuild(void 0, options);
  return withBuild(folder, (build) => openBuild(build, options));
}
var startReports = (build, store) => imported("the code for reports", import("./reports.js")).then(({ start: start2 }) => start2(build, store)).catch((error) => console.warn("hushrec:", error));
async function openBuild(build, options) {
  const site = applyToPage(options, build?.folder);
  refuseUnknown(options, OPTIONS);
  if (!["small", "full"].includes(options.engine ?? "full")) throw expected("engine", '"small" or "full"');
  const { consent = "granted", respectGpc = false } = options;
  if (!["required", "granted"].includes(consent)) throw expected("consent", '"required" or "granted"');
  if (typeof respectGpc !== "boolean") throw expected("respectGpc", "true or false");
  const store = new ResolvingStore(storeOf(site), policyOf(options));
  const reporting = build?.manifest.reports && startReports(build, store);
  return (await Promise.all([recommenderOf(build, store, options), reporting]))[0];
}
async function recommenderOf(build, store, options) {
  await Promise.all([chooseEngineFor(build), store.swept]);
  const create = (models) => createRecommender(models, store, options, build?.manifest);
  const load = (from, path) => loadModels(from, path, store, options);
  if (!build?.manifest.shards) return create(await load(build, build?.manifest.model));
  const [common, bindings, { openSharded }] = await Promise.all([
    download(new URL(build.manifest.model, build.folder), "model"),
    loadFullEngine(),
    imported("the code for shards", import("./sharded-T5XFLCZP.js"))
  ]);
  return openSharded(build, common, store, options, { bindings, create, load, Models, withBuild });
}
export {
  open,
  openBuild
};
