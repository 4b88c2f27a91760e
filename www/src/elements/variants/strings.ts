export const KIND_STRINGS = {
  because: "Because you viewed {title}",
  newest: "Among the newest on this site",
  recent: "Viewed {when}",
  remove: "Remove",
  removed: "Removed",
};
