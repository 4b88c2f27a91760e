// Presses that come in quick succession, or that do not.

import { inPage } from "./browser.mjs";

/** Milliseconds; longer than any browser's or element's double click. */
const DELIBERATE = 550;

/** Waits as long as a visitor takes to read, so that the next press is no part of a double click. */
export const deliberate = (driver) => driver.sleep(DELIBERATE);

/** Two real clicks on one spot. */
export async function doubleClick(driver, control) {
  await driver.executeScript((control) => control.scrollIntoView({ block: "center" }), control);
  const first = driver.actions().move({ origin: control, duration: 0 }).press().release();
  await first.pause(50).press().release().perform();
}

/**
 * Two taps, as from a browser that does not count them. The second goes to what is on the spot once `isAnswered`
 * holds, and is dated 200 ms after the first, however slow the machine is.
 */
export async function doubleTap(driver, control, isAnswered) {
  await driver.executeScript((control) => {
    control.scrollIntoView({ block: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const [root, start] = [control.getRootNode(), performance.now()];
    window.tap = (delay) => {
      const click = new MouseEvent("click", { bubbles: true, composed: true, detail: 1 });
      Object.defineProperty(click, "timeStamp", { value: start + delay });
      root.elementFromPoint(x + width / 2, y + height / 2).dispatchEvent(click);
    };
    window.tap(0);
  }, control);
  await isAnswered();
  await driver.executeScript(() => window.tap(200));
  await inPage(driver, () => new Promise(requestAnimationFrame).then(() => {}));
}
