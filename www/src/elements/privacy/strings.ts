import type { Translate } from "../strings.js";

/** Counts follow their labels, so that no language needs its plurals. */
export const PRIVACY_STRINGS = {
  "about-local":
    "Suggestions come from what you do on this site. That is kept in this browser and sent nowhere.",
  "about-session":
    "Suggestions come from what you do in this tab. That is kept until you close it, and sent nowhere.",
  "about-memory":
    "Suggestions come from what you do on this page. That is kept until you leave it, and sent nowhere.",
  "about-consent":
    "Nothing is recorded or read without your consent. You can still erase what was stored before.",
  "about-gpc":
    "Your browser asks not to be tracked, so nothing is recorded or read. You can still erase what was stored before.",
  history: "Your history",
  items: "Items: {count}",
  others: "Other people’s events: {count}",
  profiles: "Profiles: {count}",
  tallies: "Tallies of which suggestions you chose: {count}",
  interviewed: "You have finished the questions",
  trained: "A model trained on this device",
  paused: "Recording is paused",
  empty: "Nothing is stored about you.",
  "no-items": "No item is stored.",
  search: "Search",
  unmatched: "Nothing matches.",
  more: "Show more",
  viewed: "Viewed {count}×",
  read: "Read for {duration}",
  left: "Left after {duration}",
  "left-at-once": "Left at once",
  open: "Open now",
  liked: "Liked",
  disliked: "Not interested",
  rated: "Rated {value}",
  bought: "Bought {count}×",
  other: "{type} {count}×",
  stated: "Stated by you",
  context: "{name}: {values}",
  suggested: "Suggested {count}×",
  forget: "Forget",
  forgotten: "Forgotten",
  profile: "Profile",
  remove: "Remove",
  removed: "Removed",
  pause: "Pause",
  resume: "Resume",
  export: "Export",
  import: "Import",
  erase: "Erase all",
  "erase-question": "Erase everything? This cannot be undone.",
  "erase-confirm": "Yes, erase",
  cancel: "Cancel",
  erased: "Everything was erased.",
  imported: "Imported. New events: {count}",
  "import-foreign": "That file is not an exported history. Choose one that Export saved.",
  "import-newer": "That file is from a newer version, which this site cannot read yet.",
  "import-damaged": "That file is damaged, so nothing was imported.",
  "import-scale": "That file has a rating outside this site’s scale, so nothing was imported.",
  "import-large": "That file is too large to be an exported history.",
  full: "The browser’s storage is full. Free some space and try again.",
  failed: "The browser’s storage cannot be used. Reload the page and try again.",
};

export type Key = keyof typeof PRIVACY_STRINGS;
export type Translator = Translate<Key>;
