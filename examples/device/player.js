// No model file and no log: the recommender learns from this device alone.
import { open } from "hushrec";

const rec = await open({});

async function play(track) {
  await rec.track(track, { type: "play" });
  await rec.train({ algorithm: "sequential-rules" });
  // All that the device knows has been played before, so played tracks must be let back in.
  const [next] = await rec.recommend({ item: track, seen: "include", count: 1 });
  document.querySelector("output").textContent = `${next?.title ?? "anything"} (after ${track})`;
}

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", () => play(button.textContent));
}
document.body.dataset.ready = "";
