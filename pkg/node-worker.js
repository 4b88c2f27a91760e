var __defProp = Object.defineProperty;
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};

// www/node/worker.ts
import { setFlagsFromString } from "node:v8";
import { parentPort, workerData } from "node:worker_threads";

// www/node/host.ts
var host_exports = {};
__export(host_exports, {
  close: () => close,
  configure: () => configure,
  cores: () => cores,
  isTerminal: () => isTerminal,
  list: () => list,
  open: () => open,
  packageFile: () => packageFile,
  print: () => print,
  progress: () => progress,
  read: () => read,
  realPath: () => realPath,
  remove: () => remove,
  rename: () => rename,
  runtimePaths: () => runtimePaths,
  serve: () => serve,
  size: () => size,
  sleep: () => sleep,
  startWorker: () => startWorker,
  studioPaths: () => studioPaths,
  write: () => write
});
import fs from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import { isatty } from "node:tty";

// www/node/serve.ts
import { createServer } from "node:http";
function serve(studio) {
  const server = createServer(({ method = "", headers, url = "" }, response) => {
    const prepared = studio.respond(method, headers.host ?? "", url);
    response.writeHead(prepared.status, prepared.headers).end(prepared.body);
    prepared.free();
  });
  server.on("error", (error) => {
    process.exitCode = studio.failed(error);
  });
  server.listen(studio.port(), "127.0.0.1", () => studio.listening(server.address().port));
}

// www/node/host.ts
var STDIN = 0;
var packaged = (path) => new URL(`studio/${path}`, import.meta.url);
var settings = {};
function configure(given) {
  settings = given;
}
function at(path, work) {
  if (settings.directory === void 0) return work(path);
  const full = resolve(settings.directory, path);
  try {
    return work(full);
  } catch (error) {
    if (error instanceof Error) error.message = error.message.replace(`'${full}'`, () => `'${path}'`);
    throw error;
  }
}
function sleep(seconds) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1e3 * seconds);
}
function blocking(transfer) {
  for (; ; ) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error;
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      sleep(2e-3);
    }
  }
}
var open = (path) => path === "-" ? STDIN : at(path, (file) => fs.openSync(file, "r"));
var read = (file, buffer) => blocking(() => fs.readSync(file, buffer));
var size = (path) => at(path, (file) => fs.statSync(file).size);
var rename = (from, to) => at(from, (old) => at(to, (file) => replace(file, old)));
var remove = (path) => at(path, fs.unlinkSync);
var cores = availableParallelism;
var startWorker = () => settings.startWorker?.();
var isTerminal = isatty;
var progress = (json, label) => settings.onProgress?.(json, label);
function replace(file, draft) {
  try {
    fs.chmodSync(draft, fs.statSync(file).mode);
  } catch {
  }
  fs.renameSync(draft, file);
}
function close(file) {
  if (file !== STDIN) fs.closeSync(file);
}
var list = (path) => at(
  path,
  (folder) => fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const target = entry.isSymbolicLink() ? linked(join(folder, entry.name)) : entry;
    return target?.isDirectory() ? `${entry.name}/` : target?.isFile() ? entry.name : [];
  })
);
var linked = (link) => fs.existsSync(link) ? fs.statSync(link) : void 0;
var realPath = (path) => at(path, (folder) => fs.realpathSync.native(folder));
function write(path, bytes) {
  if (settings.mayWrite?.() === false) throw new Error("the build was cancelled");
  at(dirname(path), (folder) => fs.mkdirSync(folder, { recursive: true }));
  at(path, (file) => fs.writeFileSync(file, bytes));
}
function print(file, bytes) {
  for (let written = 0; written < bytes.length; )
    written += blocking(() => fs.writeSync(file, bytes, written));
}
var packagePaths = (folder, recursive) => fs.readdirSync(packaged(folder), { recursive, encoding: "utf8" }).map((path) => path.replaceAll(sep, "/")).filter((path) => fs.statSync(packaged(folder + path)).isFile());
var runtimePaths = () => packagePaths("site/", true);
var studioPaths = () => packagePaths("", false);
var packageFile = (path) => fs.readFileSync(packaged(path));

// target/bindings/cli.js
var Player = class {
  __destroy_into_raw() {
    const ptr = this.__wbg_ptr;
    this.__wbg_ptr = 0;
    PlayerFinalization.unregister(this);
    return ptr;
  }
  free() {
    const ptr = this.__destroy_into_raw();
    wasm.__wbg_player_free(ptr, 0);
  }
  /**
   * @returns {string}
   */
  description() {
    let deferred1_0;
    let deferred1_1;
    try {
      const ret = wasm.player_description(this.__wbg_ptr);
      deferred1_0 = ret[0];
      deferred1_1 = ret[1];
      return getStringFromWasm0(ret[0], ret[1]);
    } finally {
      wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
    }
  }
  /**
   * @param {Uint8Array | number[]} bytes
   */
  constructor(bytes) {
    const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.player_new(ptr0, len0);
    if (ret[2]) {
      throw takeFromExternrefTable0(ret[1]);
    }
    this.__wbg_ptr = ret[0];
    PlayerFinalization.register(this, this.__wbg_ptr, this);
    return this;
  }
  /**
   * @param {string} query
   * @returns {string}
   */
  recommend(query) {
    let deferred3_0;
    let deferred3_1;
    try {
      const ptr0 = passStringToWasm0(query, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      const len0 = WASM_VECTOR_LEN;
      const ret = wasm.player_recommend(this.__wbg_ptr, ptr0, len0);
      var ptr2 = ret[0];
      var len2 = ret[1];
      if (ret[3]) {
        ptr2 = 0;
        len2 = 0;
        throw takeFromExternrefTable0(ret[2]);
      }
      deferred3_0 = ptr2;
      deferred3_1 = len2;
      return getStringFromWasm0(ptr2, len2);
    } finally {
      wasm.__wbindgen_free(deferred3_0, deferred3_1, 1);
    }
  }
  /**
   * @param {string} words
   * @param {number} count
   * @returns {string}
   */
  search(words, count) {
    let deferred3_0;
    let deferred3_1;
    try {
      const val2 = +count;
      const ptr0 = passStringToWasm0(words, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      const len0 = WASM_VECTOR_LEN;
      const ret = wasm.player_search(this.__wbg_ptr, ptr0, len0, val2);
      deferred3_0 = ret[0];
      deferred3_1 = ret[1];
      return getStringFromWasm0(ret[0], ret[1]);
    } finally {
      wasm.__wbindgen_free(deferred3_0, deferred3_1, 1);
    }
  }
};
if (Symbol.dispose) Player.prototype[Symbol.dispose] = Player.prototype.free;
var StudioResponse = class _StudioResponse {
  static __wrap(ptr) {
    const obj = Object.create(_StudioResponse.prototype);
    obj.__wbg_ptr = ptr;
    StudioResponseFinalization.register(obj, obj.__wbg_ptr, obj);
    return obj;
  }
  __destroy_into_raw() {
    const ptr = this.__wbg_ptr;
    this.__wbg_ptr = 0;
    StudioResponseFinalization.unregister(this);
    return ptr;
  }
  free() {
    const ptr = this.__destroy_into_raw();
    wasm.__wbg_studioresponse_free(ptr, 0);
  }
  /**
   * @returns {Uint8Array}
   */
  get body() {
    const ret = wasm.__wbg_get_studioresponse_body(this.__wbg_ptr);
    var v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
    wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
    return v1;
  }
  /**
   * Names and values in turn.
   * @returns {string[]}
   */
  get headers() {
    const ret = wasm.__wbg_get_studioresponse_headers(this.__wbg_ptr);
    var v1 = getArrayJsValueFromWasm0(ret[0], ret[1]);
    wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
    return v1;
  }
  /**
   * @returns {number}
   */
  get status() {
    const ret = wasm.__wbg_get_studioresponse_status(this.__wbg_ptr);
    return ret;
  }
};
if (Symbol.dispose) StudioResponse.prototype[Symbol.dispose] = StudioResponse.prototype.free;
var StudioServer = class _StudioServer {
  static __wrap(ptr) {
    const obj = Object.create(_StudioServer.prototype);
    obj.__wbg_ptr = ptr;
    StudioServerFinalization.register(obj, obj.__wbg_ptr, obj);
    return obj;
  }
  __destroy_into_raw() {
    const ptr = this.__wbg_ptr;
    this.__wbg_ptr = 0;
    StudioServerFinalization.unregister(this);
    return ptr;
  }
  free() {
    const ptr = this.__destroy_into_raw();
    wasm.__wbg_studioserver_free(ptr, 0);
  }
  /**
   * @param {any} error
   * @returns {number}
   */
  failed(error) {
    const ret = wasm.studioserver_failed(this.__wbg_ptr, error);
    return ret;
  }
  /**
   * @param {number} port
   */
  listening(port) {
    wasm.studioserver_listening(this.__wbg_ptr, port);
  }
  /**
   * @returns {number}
   */
  port() {
    const ret = wasm.studioserver_port(this.__wbg_ptr);
    return ret;
  }
  /**
   * @param {string} method
   * @param {string} authority
   * @param {string} target
   * @returns {StudioResponse}
   */
  respond(method, authority, target) {
    let ptr0, len0, ptr1, len1, ptr2, len2;
    try {
      ptr0 = passStringToWasm0(method, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      len0 = WASM_VECTOR_LEN;
      ptr1 = passStringToWasm0(authority, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      len1 = WASM_VECTOR_LEN;
      ptr2 = passStringToWasm0(target, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      len2 = WASM_VECTOR_LEN;
    } catch (e) {
      if (ptr2) {
        wasm.__wbindgen_free(ptr2, len2 * 1, 1);
      }
      if (ptr1) {
        wasm.__wbindgen_free(ptr1, len1 * 1, 1);
      }
      if (ptr0) {
        wasm.__wbindgen_free(ptr0, len0 * 1, 1);
      }
      throw e;
    }
    const ret = wasm.studioserver_respond(this.__wbg_ptr, ptr0, len0, ptr1, len1, ptr2, len2);
    return StudioResponse.__wrap(ret);
  }
};
if (Symbol.dispose) StudioServer.prototype[Symbol.dispose] = StudioServer.prototype.free;
var TrainedModel = class _TrainedModel {
  static __wrap(ptr) {
    const obj = Object.create(_TrainedModel.prototype);
    obj.__wbg_ptr = ptr;
    TrainedModelFinalization.register(obj, obj.__wbg_ptr, obj);
    return obj;
  }
  __destroy_into_raw() {
    const ptr = this.__wbg_ptr;
    this.__wbg_ptr = 0;
    TrainedModelFinalization.unregister(this);
    return ptr;
  }
  free() {
    const ptr = this.__destroy_into_raw();
    wasm.__wbg_trainedmodel_free(ptr, 0);
  }
  /**
   * @returns {Uint8Array}
   */
  get bytes() {
    const ret = wasm.__wbg_get_trainedmodel_bytes(this.__wbg_ptr);
    var v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
    wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
    return v1;
  }
  /**
   * @returns {Uint8Array | undefined}
   */
  get noisyCounts() {
    const ret = wasm.__wbg_get_trainedmodel_noisyCounts(this.__wbg_ptr);
    let v1;
    if (ret[0] !== 0) {
      v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
      wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
    }
    return v1;
  }
  /**
   * @returns {string[]}
   */
  get notes() {
    const ret = wasm.__wbg_get_trainedmodel_notes(this.__wbg_ptr);
    var v1 = getArrayJsValueFromWasm0(ret[0], ret[1]);
    wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
    return v1;
  }
  /**
   * As JSON, if one was asked for.
   * @returns {string}
   */
  get review() {
    let deferred1_0;
    let deferred1_1;
    try {
      const ret = wasm.__wbg_get_trainedmodel_review(this.__wbg_ptr);
      deferred1_0 = ret[0];
      deferred1_1 = ret[1];
      return getStringFromWasm0(ret[0], ret[1]);
    } finally {
      wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
    }
  }
};
if (Symbol.dispose) TrainedModel.prototype[Symbol.dispose] = TrainedModel.prototype.free;
var Workbench = class _Workbench {
  static __wrap(ptr) {
    const obj = Object.create(_Workbench.prototype);
    obj.__wbg_ptr = ptr;
    WorkbenchFinalization.register(obj, obj.__wbg_ptr, obj);
    return obj;
  }
  __destroy_into_raw() {
    const ptr = this.__wbg_ptr;
    this.__wbg_ptr = 0;
    WorkbenchFinalization.unregister(this);
    return ptr;
  }
  free() {
    const ptr = this.__destroy_into_raw();
    wasm.__wbg_workbench_free(ptr, 0);
  }
  /**
   * @returns {Workbench}
   */
  static create() {
    const ret = wasm.workbench_create();
    return _Workbench.__wrap(ret);
  }
  /**
   * @param {string} json
   * @param {string} protocol
   * @returns {string}
   */
  evaluate(json, protocol) {
    let deferred4_0;
    let deferred4_1;
    try {
      let ptr0, len0, ptr1, len1;
      try {
        ptr0 = passStringToWasm0(json, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        len0 = WASM_VECTOR_LEN;
        ptr1 = passStringToWasm0(protocol, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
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
      const ret = wasm.workbench_evaluate(this.__wbg_ptr, ptr0, len0, ptr1, len1);
      var ptr3 = ret[0];
      var len3 = ret[1];
      if (ret[3]) {
        ptr3 = 0;
        len3 = 0;
        throw takeFromExternrefTable0(ret[2]);
      }
      deferred4_0 = ptr3;
      deferred4_1 = len3;
      return getStringFromWasm0(ptr3, len3);
    } finally {
      wasm.__wbindgen_free(deferred4_0, deferred4_1, 1);
    }
  }
  /**
   * @param {string} json
   * @returns {string}
   */
  overview(json) {
    let deferred3_0;
    let deferred3_1;
    try {
      const ptr0 = passStringToWasm0(json, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      const len0 = WASM_VECTOR_LEN;
      const ret = wasm.workbench_overview(this.__wbg_ptr, ptr0, len0);
      var ptr2 = ret[0];
      var len2 = ret[1];
      if (ret[3]) {
        ptr2 = 0;
        len2 = 0;
        throw takeFromExternrefTable0(ret[2]);
      }
      deferred3_0 = ptr2;
      deferred3_1 = len2;
      return getStringFromWasm0(ptr2, len2);
    } finally {
      wasm.__wbindgen_free(deferred3_0, deferred3_1, 1);
    }
  }
  /**
   * @param {string} path
   * @param {string} encoding
   * @returns {string}
   */
  preview(path, encoding) {
    let deferred4_0;
    let deferred4_1;
    try {
      let ptr0, len0, ptr1, len1;
      try {
        ptr0 = passStringToWasm0(path, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        len0 = WASM_VECTOR_LEN;
        ptr1 = passStringToWasm0(encoding, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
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
      const ret = wasm.workbench_preview(this.__wbg_ptr, ptr0, len0, ptr1, len1);
      var ptr3 = ret[0];
      var len3 = ret[1];
      if (ret[3]) {
        ptr3 = 0;
        len3 = 0;
        throw takeFromExternrefTable0(ret[2]);
      }
      deferred4_0 = ptr3;
      deferred4_1 = len3;
      return getStringFromWasm0(ptr3, len3);
    } finally {
      wasm.__wbindgen_free(deferred4_0, deferred4_1, 1);
    }
  }
  /**
   * @param {string} json
   * @returns {string}
   */
  publish(json) {
    let deferred3_0;
    let deferred3_1;
    try {
      const ptr0 = passStringToWasm0(json, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      const len0 = WASM_VECTOR_LEN;
      const ret = wasm.workbench_publish(this.__wbg_ptr, ptr0, len0);
      var ptr2 = ret[0];
      var len2 = ret[1];
      if (ret[3]) {
        ptr2 = 0;
        len2 = 0;
        throw takeFromExternrefTable0(ret[2]);
      }
      deferred3_0 = ptr2;
      deferred3_1 = len2;
      return getStringFromWasm0(ptr2, len2);
    } finally {
      wasm.__wbindgen_free(deferred3_0, deferred3_1, 1);
    }
  }
  /**
   * @param {string} json
   * @returns {string}
   */
  results(json) {
    let deferred3_0;
    let deferred3_1;
    try {
      const ptr0 = passStringToWasm0(json, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
      const len0 = WASM_VECTOR_LEN;
      const ret = wasm.workbench_results(this.__wbg_ptr, ptr0, len0);
      var ptr2 = ret[0];
      var len2 = ret[1];
      if (ret[3]) {
        ptr2 = 0;
        len2 = 0;
        throw takeFromExternrefTable0(ret[2]);
      }
      deferred3_0 = ptr2;
      deferred3_1 = len2;
      return getStringFromWasm0(ptr2, len2);
    } finally {
      wasm.__wbindgen_free(deferred3_0, deferred3_1, 1);
    }
  }
  /**
   * @param {string} json
   * @returns {TrainedModel}
   */
  review(json) {
    const ptr0 = passStringToWasm0(json, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.workbench_review(this.__wbg_ptr, ptr0, len0);
    if (ret[2]) {
      throw takeFromExternrefTable0(ret[1]);
    }
    return TrainedModel.__wrap(ret[0]);
  }
  /**
   * @param {string} json
   * @returns {TrainedModel}
   */
  train(json) {
    const ptr0 = passStringToWasm0(json, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.workbench_train(this.__wbg_ptr, ptr0, len0);
    if (ret[2]) {
      throw takeFromExternrefTable0(ret[1]);
    }
    return TrainedModel.__wrap(ret[0]);
  }
};
if (Symbol.dispose) Workbench.prototype[Symbol.dispose] = Workbench.prototype.free;
function build(options, keeps_pages) {
  let deferred4_0;
  let deferred4_1;
  try {
    const val2 = +keeps_pages;
    const ptr0 = passStringToWasm0(options, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.build(ptr0, len0, val2);
    var ptr3 = ret[0];
    var len3 = ret[1];
    if (ret[3]) {
      ptr3 = 0;
      len3 = 0;
      throw takeFromExternrefTable0(ret[2]);
    }
    deferred4_0 = ptr3;
    deferred4_1 = len3;
    return getStringFromWasm0(ptr3, len3);
  } finally {
    wasm.__wbindgen_free(deferred4_0, deferred4_1, 1);
  }
}
function panicMessage() {
  const ret = wasm.panicMessage();
  let v1;
  if (ret[0] !== 0) {
    v1 = getStringFromWasm0(ret[0], ret[1]);
    wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
  }
  return v1;
}
function run(_arguments) {
  const ptr0 = passArrayJsValueToWasm0(_arguments, wasm.__wbindgen_malloc);
  const len0 = WASM_VECTOR_LEN;
  const ret = wasm.run(ptr0, len0);
  return ret;
}
function runThread() {
  wasm.runThread();
}
function __wbg_get_imports(memory) {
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
    __wbg_getRandomValues_b7a775cc420d5ed8: function() {
      return handleError(function(arg0) {
        globalThis.crypto.getRandomValues(arg0);
      }, arguments);
    },
    __wbg_get_f60da4b03334108f: function() {
      return handleError(function(arg0, arg1) {
        const ret = Reflect.get(arg0, arg1);
        return ret;
      }, arguments);
    },
    __wbg_isTerminal_05398303f6b1e651: function(arg0) {
      const ret = isTerminal(arg0 >>> 0);
      return ret;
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
    __wbg_new_with_length_86004102e0edb254: function(arg0) {
      const ret = new Uint8Array(arg0 >>> 0);
      return ret;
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
    __wbg_packageFile_0391ef3677b4d4a7: function() {
      return handleError(function(arg0, arg1) {
        const ret = packageFile(getStringFromWasm0(arg0, arg1));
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
    __wbg_progress_956324221f81b3df: function(arg0, arg1, arg2, arg3) {
      progress(getStringFromWasm0(arg0, arg1), getStringFromWasm0(arg2, arg3));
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
    __wbg_realPath_18651ef654cfaff2: function() {
      return handleError(function(arg0, arg1, arg2) {
        const ret = realPath(getStringFromWasm0(arg1, arg2));
        const ptr1 = passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len1 = WASM_VECTOR_LEN;
        getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
        getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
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
    __wbg_runtimePaths_b3dbc3ed875b7c68: function() {
      return handleError(function(arg0) {
        const ret = runtimePaths();
        const ptr1 = passArrayJsValueToWasm0(ret, wasm.__wbindgen_malloc);
        const len1 = WASM_VECTOR_LEN;
        getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
        getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
      }, arguments);
    },
    __wbg_serve_2289ec8d93dfbc44: function() {
      return handleError(function(arg0) {
        serve(StudioServer.__wrap(arg0));
      }, arguments);
    },
    __wbg_size_08ba3f5f6157e19f: function() {
      return handleError(function(arg0, arg1) {
        const ret = size(getStringFromWasm0(arg0, arg1));
        return ret;
      }, arguments);
    },
    __wbg_sleep_023f78ee692aa694: function() {
      return handleError(function(arg0) {
        sleep(arg0);
      }, arguments);
    },
    __wbg_startWorker_7f2f8ecf4714ac6b: function() {
      return handleError(function() {
        startWorker();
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
    __wbg_studioPaths_d06c92036e109e60: function() {
      return handleError(function(arg0) {
        const ret = studioPaths();
        const ptr1 = passArrayJsValueToWasm0(ret, wasm.__wbindgen_malloc);
        const len1 = WASM_VECTOR_LEN;
        getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
        getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
      }, arguments);
    },
    __wbg_subarray_86403787b8830092: function(arg0, arg1, arg2) {
      const ret = arg0.subarray(arg1 >>> 0, arg2 >>> 0);
      return ret;
    },
    __wbg_timeOrigin_753cb14441f98ada: function(arg0) {
      const ret = arg0.timeOrigin;
      return ret;
    },
    __wbg_timeOrigin_8ef4ad53847ca9fa: function(arg0) {
      const ret = arg0.timeOrigin;
      return ret;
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
    },
    memory: memory || new WebAssembly.Memory({ initial: 88, maximum: 65536, shared: true })
  };
  return {
    __proto__: null,
    "./cli_bg.js": import0,
    "hushrec:host": host_exports
  };
}
var PlayerFinalization = typeof FinalizationRegistry === "undefined" ? { register: () => {
}, unregister: () => {
} } : new FinalizationRegistry((ptr) => wasm.__wbg_player_free(ptr, 1));
var StudioResponseFinalization = typeof FinalizationRegistry === "undefined" ? { register: () => {
}, unregister: () => {
} } : new FinalizationRegistry((ptr) => wasm.__wbg_studioresponse_free(ptr, 1));
var StudioServerFinalization = typeof FinalizationRegistry === "undefined" ? { register: () => {
}, unregister: () => {
} } : new FinalizationRegistry((ptr) => wasm.__wbg_studioserver_free(ptr, 1));
var TrainedModelFinalization = typeof FinalizationRegistry === "undefined" ? { register: () => {
}, unregister: () => {
} } : new FinalizationRegistry((ptr) => wasm.__wbg_trainedmodel_free(ptr, 1));
var WorkbenchFinalization = typeof FinalizationRegistry === "undefined" ? { register: () => {
}, unregister: () => {
} } : new FinalizationRegistry((ptr) => wasm.__wbg_workbench_free(ptr, 1));
function addToExternrefTable0(obj) {
  const idx = wasm.__externref_table_alloc();
  wasm.__wbindgen_externrefs.set(idx, obj);
  return idx;
}
function getArrayJsValueFromWasm0(ptr, len) {
  ptr = ptr >>> 0;
  const mem = getDataViewMemory0();
  const result = [];
  for (let i = ptr; i < ptr + 4 * len; i += 4) {
    result.push(wasm.__wbindgen_externrefs.get(mem.getUint32(i, true)));
  }
  wasm.__externref_drop_slice(ptr, len);
  return result;
}
function getArrayU8FromWasm0(ptr, len) {
  ptr = ptr >>> 0;
  return getUint8ArrayMemory0().subarray(ptr / 1, ptr / 1 + len);
}
var cachedDataViewMemory0 = null;
function getDataViewMemory0() {
  if (cachedDataViewMemory0 === null || cachedDataViewMemory0.buffer !== wasm.memory.buffer) {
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
  if (cachedUint8ArrayMemory0 === null || cachedUint8ArrayMemory0.buffer !== wasm.memory.buffer) {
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
function takeFromExternrefTable0(idx) {
  const value = wasm.__wbindgen_externrefs.get(idx);
  wasm.__externref_table_dealloc(idx);
  return value;
}
var cachedTextDecoder = typeof TextDecoder !== "undefined" ? new TextDecoder("utf-8", { ignoreBOM: true }) : void 0;
if (cachedTextDecoder) cachedTextDecoder.decode();
var MAX_SAFARI_DECODE_BYTES = 2146435072;
var numBytesDecoded = 0;
function decodeText(bytes) {
  numBytesDecoded += bytes.length;
  if (numBytesDecoded >= MAX_SAFARI_DECODE_BYTES) {
    cachedTextDecoder = new TextDecoder("utf-8", { ignoreBOM: true });
    cachedTextDecoder.decode();
    numBytesDecoded = bytes.length;
  }
  return cachedTextDecoder.decode(bytes.slice());
}
var cachedTextEncoder = typeof TextEncoder !== "undefined" ? new TextEncoder() : void 0;
if (cachedTextEncoder) {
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
function __wbg_finalize_init(instance2, module, thread_stack_size) {
  wasmInstance = instance2;
  wasm = instance2.exports;
  wasmModule = module;
  cachedDataViewMemory0 = null;
  cachedUint8ArrayMemory0 = null;
  if (typeof thread_stack_size !== "undefined" && (typeof thread_stack_size !== "number" || thread_stack_size === 0 || thread_stack_size % 65536 !== 0)) {
    throw new Error("invalid stack size");
  }
  wasm.__wbindgen_start(thread_stack_size);
  return wasm;
}
function initSync(module, memory) {
  if (wasm !== void 0) return wasm;
  let thread_stack_size;
  if (module !== void 0) {
    if (Object.getPrototypeOf(module) === Object.prototype) {
      ({ module, memory, thread_stack_size } = module);
    } else {
      console.warn("using deprecated parameters for `initSync()`; pass a single object instead");
    }
  }
  const imports = __wbg_get_imports(memory);
  if (!(module instanceof WebAssembly.Module)) {
    module = new WebAssembly.Module(module);
  }
  const instance2 = new WebAssembly.Instance(module, imports);
  return __wbg_finalize_init(instance2, module, thread_stack_size);
}

// www/node/protocol.ts
var [RUNNING, WRITING, CANCELLED] = [0, 1, 2];
var tryToWrite = (state) => Atomics.compareExchange(state, 0, RUNNING, WRITING) !== CANCELLED;

// www/node/wasm.ts
var loaded;
function load(joins2) {
  if (!loaded) {
    const module = joins2?.module ?? new WebAssembly.Module(packageFile("cli.wasm"));
    loaded = { module, memory: initSync({ module, memory: joins2?.memory }).memory };
  }
  return loaded;
}
var failureOf = (thrown) => typeof thrown === "string" ? JSON.parse(thrown) : explainTrap(thrown);
function explainTrap(error) {
  if (!(error instanceof WebAssembly.RuntimeError && error.message === "unreachable")) throw error;
  const panic = panicMessage();
  if (panic) return { code: "internal", message: `hushrec has a bug; please report that it ${panic}` };
  return {
    code: "memory",
    message: "the input needs more memory than WebAssembly has, which is at most 4 GB; use the native binary (see docs/large-sites.md), or give it less"
  };
}

// www/node/worker.ts
var { task, joins } = workerData;
var send = (message) => parentPort?.postMessage(message);
if ("args" in task) setFlagsFromString("--wasm-tiering-budget=100000000");
var instance = load(joins);
configure({
  startWorker: () => send({ startWorker: instance }),
  ..."state" in task && {
    directory: task.directory,
    onProgress: (json, label) => send({ progress: { ...JSON.parse(json), label } }),
    mayWrite: () => tryToWrite(task.state)
  }
});
function attempt(work) {
  try {
    work();
  } catch (thrown) {
    send(typeof thrown === "string" ? { failure: failureOf(thrown) } : { crash: failureOf(thrown) });
  }
}
if (joins) attempt(runThread);
else if ("args" in task) attempt(() => process.exitCode = run(task.args));
else {
  const summaryOf = (options) => JSON.parse(build(options, task.keepsPages));
  parentPort?.on("message", (options) => attempt(() => send({ summary: summaryOf(options) })));
}
