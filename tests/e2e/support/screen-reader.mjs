// What a screen reader gets: the roles and names that the browser works out, and the changes of live regions.

import { inPage } from "./browser.mjs";

/** `"role: name"` for each visible match of `css`, in the shadow root of `element` or else in the page. */
export async function namesOf(driver, css, element) {
  const nodes = await driver.executeScript(
    (css, element) =>
      [...(element ? document.querySelector(element).shadowRoot : document).querySelectorAll(css)].filter(
        (node) => node.getClientRects().length && getComputedStyle(node).visibility === "visible",
      ),
    css,
    element,
  );
  const names = [];
  for (const node of nodes) {
    const name = (await node.getAccessibleName()).replace(/\s+/g, " ").trim();
    names.push(`${await node.getAriaRole()}: ${name}`);
  }
  return names;
}

/**
 * Gives a function that resolves to all that has been announced since. Only the live regions that are there by now
 * count, since a screen reader does not announce one that comes together with its text.
 */
export async function listenIn(driver) {
  await inPage(driver, () => {
    globalThis.announced = [];
    const roots = [document, ...[...document.querySelectorAll("*")].flatMap((node) => node.shadowRoot ?? [])];
    for (const region of roots.flatMap((root) => [...root.querySelectorAll("[role=status], [role=alert]")])) {
      // biome-ignore lint/performance/useDomNodeTextContent: it parts paragraphs, as speech does
      const spoken = () => region.innerText.replace(/\s+/g, " ").trim();
      const note = () => region.getClientRects().length && spoken() && announced.push(spoken());
      new MutationObserver(note).observe(region, { childList: true, characterData: true, subtree: true });
    }
  });
  return () => inPage(driver, () => announced);
}
