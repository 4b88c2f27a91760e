// <define:LOCALE_TAGS>
var define_LOCALE_TAGS_default = { ar: "ar", bg: "bg", bn: "bn", ca: "ca", cs: "cs", da: "da", de: "de", el: "el", es: "es", fa: "fa", fi: "fi", fr: "fr", he: "he", iw: "he", hi: "hi", hr: "hr", hu: "hu", id: "id", in: "id", it: "it", ja: "ja", ko: "ko", nb: "nb", no: "nb", nn: "nb", nl: "nl", pl: "pl", "pt-br": "pt-br", pt: "pt-br", "pt-pt": "pt-pt", "pt-ao": "pt-pt", "pt-ch": "pt-pt", "pt-cv": "pt-pt", "pt-gq": "pt-pt", "pt-gw": "pt-pt", "pt-lu": "pt-pt", "pt-mo": "pt-pt", "pt-mz": "pt-pt", "pt-st": "pt-pt", "pt-tl": "pt-pt", ro: "ro", ru: "ru", sk: "sk", sv: "sv", th: "th", tr: "tr", uk: "uk", ur: "ur", vi: "vi", "zh-hans": "zh-hans", zh: "zh-hans", cmn: "zh-hans", "zh-hant": "zh-hant", "zh-tw": "zh-hant", "zh-hk": "zh-hant", "zh-mo": "zh-hant", "zh-cht": "zh-hant", "cmn-hant": "zh-hant", yue: "zh-hant" };

// <define:RERANK_FIELDS>
var define_RERANK_FIELDS_default = ["diversity", "novelty", "serendipity", "calibration", "subProfiles", "minConfidence", "pin", "boost", "bury", "atMost", "atLeast", "tradeOff", "shelves", "plan", "cover", "context", "group", "friends", "blur", "adapt", "sequence", "due", "ask", "seed"];

// <define:SHARDED_FIELDS>
var define_SHARDED_FIELDS_default = ["seen", "relation", "fill", "decay", "halfLife", "reasons", "time", "utcOffset"];

export {
  define_LOCALE_TAGS_default,
  define_RERANK_FIELDS_default,
  define_SHARDED_FIELDS_default
};
