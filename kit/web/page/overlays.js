// What the page shows in place of the game, or over it.

import { silence } from "./sound.js";
import { filesUnder, remove, whenStored } from "./store.js";

export const canvas = document.querySelector("canvas");
export const overlay = (name) => document.getElementById(name);

export const TOO_OLD = "Keepsake needs a newer browser, with WebAssembly switched on.";

let hasBegun = false;

export function isCovered() {
  return !overlay("loading").hidden || !overlay("stopped").hidden;
}

function uncover() {
  overlay("loading").hidden = true;
  if (!isCovered() && overlay("turn").hidden) canvas.focus({ preventScroll: true });
}

export function showGame() {
  hasBegun = true;
  overlay("loading").classList.add("later");
  if (!overlay("loading").dataset.busy) uncover();
}

/** `share` is undefined once all has come. With `retry`, the words are those of a failure. */
export function showDownload({ share, words, retry }) {
  const box = overlay("loading");
  box.dataset.busy = share === undefined ? "" : "yes";
  box.querySelector("progress").value = share ?? 1;
  box.querySelector("p").textContent = words ?? "Starting…";
  const hasJustFailed = retry && overlay("retry").hidden;
  overlay("retry").hidden = overlay("afresh").hidden = !retry;
  overlay("retry").onclick = retry;
  // A link to a mode would only ask for the same download again.
  overlay("afresh").onclick = () => (hasBegun ? location.assign(location.pathname) : location.reload());
  if (share !== undefined) {
    box.hidden = false;
    if (hasJustFailed) overlay("retry").focus();
  } else if (hasBegun) {
    uncover();
  }
}

/** The first reason stands, since one fault may bring on others. */
export function stop(sentence, { canReload = false } = {}) {
  if (!overlay("stopped").hidden) return;
  silence();
  overlay("stopped").querySelector("p").textContent = sentence;
  overlay("stopped").hidden = false;
  overlay("reload").hidden = !canReload;
  overlay("reload").onclick = () => location.reload();
}

export function crash(problem) {
  console.error(problem);
  stop(`Keepsake has stopped, and what it had saved is kept. The cause: ${problem}`, { canReload: true });
  // WebAssembly cannot go on after a panic, so a pack that causes one would do so at every visit.
  const packs = filesUnder("home/shared");
  overlay("unpack").hidden = packs.length === 0;
  overlay("unpack").onclick = async () => {
    packs.forEach(remove);
    await whenStored();
    location.assign(location.pathname);
  };
}
