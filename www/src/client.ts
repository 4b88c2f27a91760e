// `runtime/client-HASH.js`, which a cached `hushrec.js` of another release hands over to.
// Released scripts call these two, so their names and arguments must stay as they are.

export { open, openBuild } from "./open.js";
