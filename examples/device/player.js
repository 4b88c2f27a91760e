// No model file and no log: the recommender learns from this device alone.
import { open } from "hushrec";

const rec = await open({});
const output = document.querySelector("output");

async function play(track) {
  await rec.track(track, { type: "play" });
  await rec.train({ algorithm: "sequential-rules" });
  // All that the device knows has been played before, so played tracks must be let back in.
  const [next] = await rec.recommend({ item: track, seen: "include", count: 1 });
  output.textContent = `${next?.title ?? "anything"} (after ${track})`;
}

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", () => play(button.textContent));
  button.disabled = false;
}
output.textContent = "anything. Play a track, and then another.";
document.body.dataset.ready = "";
