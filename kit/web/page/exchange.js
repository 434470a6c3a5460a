// Files and text that pass between the player and the game.

import { write } from "./store.js";
import { tell } from "./tidings.js";

/** The largest pack. */
export const MOST_BYTES = 64 << 20;

const chooser = document.getElementById("file");
let held = 0;

/** Lets the game read a file for as long as the page is open. Gives its path. */
export function hold(name, bytes) {
  const path = `inbox/${++held}/${name.replace(/^\.*$|[/\\]/g, "_")}`;
  write(path, bytes);
  return path;
}

async function takeIn(files) {
  for (const file of files) {
    try {
      if (file.size > MOST_BYTES) throw new Error(`it is over the limit of ${MOST_BYTES >> 20} MiB`);
      const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Error("it cannot be read")));
      tell({ File: hold(file.name, new Uint8Array(bytes)) });
    } catch (error) {
      tell({ Trouble: `${file.name} was not added: ${error.message}.` });
    }
  }
}

export function takeInFiles() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    takeIn([...event.dataTransfer.files]);
  });
  chooser.addEventListener("change", async () => {
    await takeIn([...chooser.files]);
    chooser.value = "";
  });
}

export function askForFile() {
  if (navigator.userActivation?.isActive === false) {
    return tell({ Trouble: "The browser opens files only after a key, a click or a tap." });
  }
  // Not inside the game's own turn, since it moves the focus.
  queueMicrotask(() => chooser.click());
}

export function offerFile(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function askForText(question, answer) {
  return prompt(question, answer) ?? undefined;
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    setTimeout(() => prompt("The browser would not copy this, so copy it from here:", text));
  }
}
