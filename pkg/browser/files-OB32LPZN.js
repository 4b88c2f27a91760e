import "./chunk-ZTTKJBSQ.js";

// hushrec:files
function urlOf(name) {
  switch (name) {
    case "engine-3684851d3cab.wasm":
      return new URL("../studio/site/runtime/engine-3684851d3cab.wasm?no-inline", import.meta.url);
    case "engine-full-32e1e0ac4665.wasm":
      return new URL("../studio/site/runtime/engine-full-32e1e0ac4665.wasm?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-ar.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-ar.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-bg.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-bg.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-bn.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-bn.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-ca.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-ca.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-cs.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-cs.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-da.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-da.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-de.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-de.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-el.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-el.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-es.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-es.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-fa.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-fa.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-fi.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-fi.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-fr.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-fr.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-he.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-he.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-hi.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-hi.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-hr.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-hr.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-hu.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-hu.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-id.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-id.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-it.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-it.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-ja.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-ja.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-ko.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-ko.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-nb.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-nb.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-nl.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-nl.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-pl.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-pl.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-pt-br.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-pt-br.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-pt-pt.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-pt-pt.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-reports.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-reports.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-ro.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-ro.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-ru.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-ru.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-sk.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-sk.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-sv.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-sv.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-th.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-th.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-tr.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-tr.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-uk.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-uk.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-ur.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-ur.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-vi.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-vi.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-zh-hans.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-zh-hans.json?no-inline", import.meta.url);
    case "locale-dd290a8ec81d-zh-hant.json":
      return new URL("../studio/site/runtime/locale-dd290a8ec81d-zh-hant.json?no-inline", import.meta.url);
    case "trainer-0fe0e66e2f0d.wasm":
      return new URL("../studio/site/runtime/trainer-0fe0e66e2f0d.wasm?no-inline", import.meta.url);
    case "worker-f69d267748aa.js":
      return new URL("../studio/site/runtime/worker-f69d267748aa.js?no-inline", import.meta.url);
  }
}
export {
  urlOf
};
