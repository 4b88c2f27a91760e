// The owner's own buttons: `<button data-hushrec="erase">` and `<button data-hushrec="pause">`.

import type { Recommender } from "../api.js";

const report = (error: unknown) => console.error("data-hushrec:", error);

/** Makes the buttons work. Returns a function that brings their state up to date. */
export function watchButtons(opening: () => Promise<Recommender>): () => void {
  async function reflect(): Promise<void> {
    const toggles = document.querySelectorAll("[data-hushrec=pause]");
    if (!toggles.length) return;
    const { paused } = await (await opening()).status();
    for (const toggle of toggles) toggle.setAttribute("aria-pressed", `${paused}`);
  }
  const refresh = () => void reflect().catch(report);

  async function act(action: string | null | undefined): Promise<void> {
    if (action === "erase") await (await opening()).erase();
    if (action === "pause") {
      const rec = await opening();
      await ((await rec.status()).paused ? rec.resume() : rec.pause());
    }
  }
  addEventListener("click", ({ target }) => {
    act((target as Element).closest?.("[data-hushrec]")?.getAttribute("data-hushrec")).catch(report);
  });
  return refresh;
}
