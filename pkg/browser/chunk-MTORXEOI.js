import {
  HushrecError,
  typed
} from "./chunk-AGR7BFPG.js";

// www/src/assets.ts
var isForeign = (url) => url.origin !== globalThis.location?.origin;
var MISSING_ADVICE = "reload the page, or check that it was deployed";
var imported = (name, importing) => importing.catch((error) => {
  throw typed(error, "runtime", `${name} cannot be imported; ${MISSING_ADVICE}`);
});
async function download(url, code, cache) {
  const missing = (answer) => new HushrecError(code, `${url} answered ${answer}; ${MISSING_ADVICE}`);
  let isRefused = false;
  async function ask(credentials) {
    const response = await fetch(url, { cache, credentials }).catch(async (error) => {
      isRefused = (await fetch(url, { cache, credentials, method: "HEAD", redirect: "manual" })).status === 0;
      throw error;
    });
    isRefused = response.status > 399 && response.status < 404;
    if (!response.ok) throw missing(response.status);
    const bytes = new Uint8Array(await response.arrayBuffer());
    isRefused = /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256)));
    if (isRefused) throw missing("with an HTML page");
    return bytes;
  }
  try {
    return await ask("omit").catch((error) => {
      if (!isRefused || isForeign(url)) throw error;
      return ask("same-origin");
    });
  } catch (error) {
    const advice = isForeign(url) ? " (another origin must send Access-Control-Allow-Origin, for CORS)" : "";
    throw typed(error, code, `${url} cannot be fetched${advice}`);
  }
}

export {
  isForeign,
  MISSING_ADVICE,
  imported,
  download
};
