// Tabs that are closed together would each write the save over the other's. So a closing tab leaves its last changes
// under a name of its own, and the next tab that is played adds them to the save.

import { local } from "./store.js";
import { tell } from "./tidings.js";

const PREFIX = "keepsake:unsaved/";

let closing = false;

export function isClosing() {
  return closing;
}

export function handOver(changes) {
  local((it) => it.setItem(`${PREFIX}${Date.now()}-${Math.random()}`, changes));
}

function take(key) {
  const changes = local((it) => JSON.parse(it.getItem(key)));
  if (changes) tell({ Unsaved: changes });
  local((it) => it.removeItem(key));
}

/** The lock is held for good, since another tab may not yet have heard that the key is gone. */
function claim(key) {
  if (!navigator.locks) return take(key);
  return new Promise((resolve) => {
    const hold = (lock) => {
      if (lock) take(key);
      resolve();
      return lock && new Promise(() => {});
    };
    navigator.locks.request(key, { ifAvailable: true }, hold).catch(resolve);
  });
}

async function adopt() {
  if (document.hidden) return;
  for (const key of (local(Object.keys) ?? []).filter((it) => it.startsWith(PREFIX)).sort()) await claim(key);
}

/** Before the engine starts, so that it hears of a closing tab after this does. */
export function tendTabs() {
  addEventListener("pagehide", () => (closing = true));
  addEventListener("pageshow", (event) => {
    // The game ended when the page was left.
    if (!event.persisted) return;
    event.stopImmediatePropagation();
    location.reload();
  });
  addEventListener("storage", adopt);
  document.addEventListener("visibilitychange", adopt);
  return adopt();
}
