// More tabs of one browser.

/** Gives `add()`, which opens a tab or a `"window"` and returns a function that goes to it. The test's end closes them. */
export async function tabsOf(test, driver) {
  const home = await driver.getWindowHandle();
  const added = [];
  const goTo = (handle) => () => driver.switchTo().window(handle);
  test.after(async () => {
    for (const toTab of added) await toTab().then(() => driver.close());
    await goTo(home)();
  });
  async function add(kind = "tab") {
    await driver.switchTo().newWindow(kind);
    added.push(goTo(await driver.getWindowHandle()));
    return added.at(-1);
  }
  return { toFirst: goTo(home), add };
}
