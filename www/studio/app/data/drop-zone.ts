// Takes files and folders, dropped anywhere on the page or chosen.

import { button, h } from "../../lib/dom.js";
import type { Files } from "../../lib/paths.js";
import { generatedShop } from "./sample.js";

async function collect(entry: FileSystemEntry, into: Files): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return void into.set(entry.fullPath.slice(1), file);
  }
  // A build would skip it too.
  if (entry.name === "node_modules" || entry.name.startsWith(".")) return;
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    await Promise.all(batch.map((child) => collect(child, into)));
  }
}

async function dropped(transfer: DataTransfer): Promise<Files> {
  const files: Files = new Map();
  // The items can be asked only until the event returns.
  const items = [...transfer.items].map((item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await collect(entry, files);
    else if (file) files.set(file.name, file);
  }
  return files;
}

export function dropZone(take: (files: Promise<Files> | Files) => void): HTMLElement {
  function chooser(label: string, id: string, isForFolder: boolean): HTMLElement[] {
    const input = h("input", {
      type: "file",
      id,
      multiple: true,
      webkitdirectory: isForFolder,
      hidden: true,
    });
    input.addEventListener("change", () => {
      take(new Map([...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file])));
      input.value = "";
    });
    return [button(label, () => input.click(), { class: isForFolder ? "button" : "button primary" }), input];
  }
  function takeSample(): void {
    // Its own button is about to be hidden.
    element.querySelector("button")?.focus();
    take(generatedShop());
  }
  const element = h(
    "div",
    { class: "drop" },
    h("p", { class: "invitation" }, "Drop your site’s folder, a catalogue, logs or hushrec.toml here"),
    h(
      "p",
      { class: "note" },
      "Any of them will do. Logs may be access logs, analytics exports, orders or ratings, as CSV, TSV, JSON or Excel, zipped or not.",
    ),
    h(
      "div",
      { class: "actions" },
      ...chooser("Choose files", "files", false),
      ...chooser("Choose a folder", "folder", true),
      button("Try generated data", takeSample, { id: "sample" }),
    ),
  );
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    element.classList.add("over");
  });
  addEventListener("dragleave", () => element.classList.remove("over"));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    element.classList.remove("over");
    location.hash = "data";
    take(dropped(event.dataTransfer));
  });
  return element;
}
