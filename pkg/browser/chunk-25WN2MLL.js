import {
  isOn
} from "./chunk-W3VWRJGW.js";
import {
  create,
  webUrl
} from "./chunk-4POCYI6M.js";

// www/src/elements/picture.ts
var LEAST_SHOWN = 0.74;
var hasImages = (element) => element.hasAttribute("images") && isOn(element, "images");
var imageOf = (card) => webUrl(card?.attributes.image?.[0]);
function loadPicture(image, src, onBroken) {
  image.addEventListener("error", onBroken);
  image.addEventListener("load", () => {
    const shape = image.naturalWidth / image.naturalHeight;
    const ratio = shape * image.clientHeight / image.clientWidth;
    image.toggleAttribute("data-fill", shape > 1 && Math.min(ratio, 1 / ratio) >= LEAST_SHOWN);
  });
  image.src = src;
}
function pictureOf(src, remove = (box) => box.remove()) {
  const image = create("img", { alt: "", loading: "lazy" });
  const box = create("span", { part: "image" }, image);
  image.onload = () => box.style.setProperty("--_picture", `url(${JSON.stringify(image.src)})`);
  loadPicture(image, src, () => remove(box));
  return box;
}

export {
  hasImages,
  imageOf,
  loadPicture,
  pictureOf
};
