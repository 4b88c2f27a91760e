#!/usr/bin/env node
var __defProp = Object.defineProperty;
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};

// www/node/cli.ts
import { readFileSync } from "node:fs";

// www/node/host.ts
var host_exports = {};
__export(host_exports, {
  close: () => close,
  isTerminal: () => isTerminal,
  list: () => list,
  open: () => open,
  print: () => print,
  read: () => read,
  remove: () => remove,
  rename: () => rename,
  runtimeFile: () => runtimeFile,
  runtimePaths: () => runtimePaths,
  size: () => size,
  write: () => write
});
import fs from "node:fs";
import { dirname, join, sep } from "node:path";
import { isatty } from "node:tty";
var STDIN = 0;
var STDERR = 2;
var RUNTIME = new URL("site/", import.meta.url);
function blocking(transfer) {
  for (; ; ) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error;
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}
var open = (path) => path === "-" ? STDIN : fs.openSync(path, "r");
var read = (file, buffer) => blocking(() => fs.readSync(file, buffer));
var size = (path) => fs.statSync(path).size;
var rename = (from, to) => fs.renameSync(from, to);
var remove = (path) => fs.unlinkSync(path);
var isTerminal = () => isatty(STDERR);
function close(file) {
  if (file !== STDIN) fs.closeSync(file);
}
function list(path) {
  return fs.readdirSync(path, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return `${entry.name}/`;
    const isFile = entry.isFile() || fs.statSync(join(path, entry.name), { throwIfNoEntry: false })?.isFile();
    return isFile ? entry.name : [];
  });
}
function write(path, bytes) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, bytes);
}
function print(file, bytes) {
  for (let written = 0; written < bytes.length; )
    written += blocking(() => fs.writeSync(file, bytes, written));
}
function runtimePaths() {
  const paths = fs.readdirSync(RUNTIME, { recursive: true, encoding: "utf8" });
  return paths.map((path) => path.replaceAll(sep, "/")).filter((path) => fs.statSync(new URL(path, RUNTIME)).isFile());
}
var runtimeFile = (path) => fs.readFileSync(new URL(path, RUNTIME));

// target/bindings/cli.js
function run(_arguments) {
  const ptr0 = passArrayJsValueToWasm0(_arguments, wasm.__wbindgen_malloc);
  const len0 = WASM_VECTOR_LEN;
  const ret = wasm.run(ptr0, len0);
  return ret;
}
function __wbg_get_imports() {
  const import0 = {
    __proto__: null,
    __wbg___wbindgen_is_undefined_d7900680c4b516fa: function(arg0) {
      const ret = arg0 === void 0;
      return ret;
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
    __wbg_close_8cd20a41b01a52b8: function(arg0) {
      close(arg0 >>> 0);
    },
    __wbg_error_bdcb7487ee87101c: function(arg0) {
      console.error(arg0);
    },
    __wbg_getRandomValues_2dd18d196cda08aa: function() {
      return handleError(function(arg0, arg1) {
        globalThis.crypto.getRandomValues(getArrayU8FromWasm0(arg0, arg1));
      }, arguments);
    },
    __wbg_get_f60da4b03334108f: function() {
      return handleError(function(arg0, arg1) {
        const ret = Reflect.get(arg0, arg1);
        return ret;
      }, arguments);
    },
    __wbg_length_f910e4387e9c59ad: function(arg0) {
      const ret = arg0.length;
      return ret;
    },
    __wbg_list_7c14f70bafea5e8d: function() {
      return handleError(function(arg0, arg1, arg2) {
        const ret = list(getStringFromWasm0(arg1, arg2));
        const ptr1 = passArrayJsValueToWasm0(ret, wasm.__wbindgen_malloc);
        const len1 = WASM_VECTOR_LEN;
        getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
        getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
      }, arguments);
    },
    __wbg_now_e7c6795a7f81e10f: function(arg0) {
      const ret = arg0.now();
      return ret;
    },
    __wbg_now_ea03cbb2738e8d99: function(arg0) {
      const ret = arg0.now();
      return ret;
    },
    __wbg_open_9c5daacb0846c0fe: function() {
      return handleError(function(arg0, arg1) {
        const ret = open(getStringFromWasm0(arg0, arg1));
        return ret;
      }, arguments);
    },
    __wbg_performance_7e4e4494fdc9d07a: function(arg0) {
      const ret = arg0.performance;
      return ret;
    },
    __wbg_print_7256b6ae37ab0877: function() {
      return handleError(function(arg0, arg1, arg2) {
        print(arg0 >>> 0, getArrayU8FromWasm0(arg1, arg2));
      }, arguments);
    },
    __wbg_prototypesetcall_bbd428f999d16198: function(arg0, arg1, arg2) {
      Uint8Array.prototype.set.call(getArrayU8FromWasm0(arg0, arg1), arg2);
    },
    __wbg_read_84c5a3b43d4b4cda: function() {
      return handleError(function(arg0, arg1, arg2) {
        const ret = read(arg0 >>> 0, getArrayU8FromWasm0(arg1, arg2));
        return ret;
      }, arguments);
    },
    __wbg_remove_e935aeed526d0067: function() {
      return handleError(function(arg0, arg1) {
        remove(getStringFromWasm0(arg0, arg1));
      }, arguments);
    },
    __wbg_rename_36c5b9bfa7149282: function() {
      return handleError(function(arg0, arg1, arg2, arg3) {
        rename(getStringFromWasm0(arg0, arg1), getStringFromWasm0(arg2, arg3));
      }, arguments);
    },
    __wbg_runtimeFile_26fe06cf6dcf3482: function() {
      return handleError(function(arg0, arg1) {
        const ret = runtimeFile(getStringFromWasm0(arg0, arg1));
        return ret;
      }, arguments);
    },
    __wbg_runtimePaths_b3dbc3ed875b7c68: function() {
      return handleError(function(arg0) {
        const ret = runtimePaths();
        const ptr1 = passArrayJsValueToWasm0(ret, wasm.__wbindgen_malloc);
        const len1 = WASM_VECTOR_LEN;
        getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
        getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
      }, arguments);
    },
    __wbg_size_08ba3f5f6157e19f: function() {
      return handleError(function(arg0, arg1) {
        const ret = size(getStringFromWasm0(arg0, arg1));
        return ret;
      }, arguments);
    },
    __wbg_static_accessor_GLOBAL_5b59c807dad946c8: function() {
      const ret = typeof global === "undefined" ? void 0 : global;
      return isLikeNone(ret) ? 0 : addToExternrefTable0(ret);
    },
    __wbg_static_accessor_GLOBAL_THIS_50347cf7bb427660: function() {
      const ret = typeof globalThis === "undefined" ? void 0 : globalThis;
      return isLikeNone(ret) ? 0 : addToExternrefTable0(ret);
    },
    __wbg_static_accessor_PERFORMANCE_25a20fced3416e1d: function() {
      const ret = performance;
      return ret;
    },
    __wbg_static_accessor_SELF_88fdba72e177fcf4: function() {
      const ret = typeof self === "undefined" ? void 0 : self;
      return isLikeNone(ret) ? 0 : addToExternrefTable0(ret);
    },
    __wbg_static_accessor_WINDOW_7cd050778d82f47e: function() {
      const ret = typeof window === "undefined" ? void 0 : window;
      return isLikeNone(ret) ? 0 : addToExternrefTable0(ret);
    },
    __wbg_write_dd9779ebf60f025b: function() {
      return handleError(function(arg0, arg1, arg2, arg3) {
        write(getStringFromWasm0(arg0, arg1), getArrayU8FromWasm0(arg2, arg3));
      }, arguments);
    },
    __wbindgen_generic_0000000000000001: function(arg0, arg1) {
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
    "./cli_bg.js": import0,
    "hushrec:host": host_exports
  };
}
function addToExternrefTable0(obj) {
  const idx = wasm.__externref_table_alloc();
  wasm.__wbindgen_externrefs.set(idx, obj);
  return idx;
}
function getArrayU8FromWasm0(ptr, len) {
  ptr = ptr >>> 0;
  return getUint8ArrayMemory0().subarray(ptr / 1, ptr / 1 + len);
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
function passArrayJsValueToWasm0(array, malloc) {
  const ptr = malloc(array.length * 4, 4) >>> 0;
  for (let i = 0; i < array.length; i++) {
    const add = addToExternrefTable0(array[i]);
    getDataViewMemory0().setUint32(ptr + 4 * i, add, true);
  }
  WASM_VECTOR_LEN = array.length;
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
function initSync(module) {
  if (wasm !== void 0) return wasm;
  if (module !== void 0) {
    if (Object.getPrototypeOf(module) === Object.prototype) {
      ({ module } = module);
    } else {
      console.warn("using deprecated parameters for `initSync()`; pass a single object instead");
    }
  }
  const imports = __wbg_get_imports();
  if (!(module instanceof WebAssembly.Module)) {
    module = new WebAssembly.Module(module);
  }
  const instance = new WebAssembly.Instance(module, imports);
  return __wbg_finalize_init(instance, module);
}

// www/node/cli.ts
initSync({ module: readFileSync(new URL("cli.wasm", import.meta.url)) });
process.exitCode = run(process.argv.slice(2));
