import {
  OPINIONS
} from "./chunk-N76LS3WY.js";

// www/src/elements/opinions.ts
var isOpinion = ({ type }) => OPINIONS.includes(type);

export {
  isOpinion
};
