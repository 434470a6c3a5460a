// Tabs that are closed together would each write the save over the other's. So a closing tab leaves its last changes
// under a name of its own, and the next tab that is played adds them to the save.
//
// A phone may end a hidden tab without a word, so a hidden tab leaves what its run would earn in the same way.
// A lock of that name, which ends with the tab, keeps the others from taking that too early.

import { local } from "./store.js";

const PREFIX = "keepsake:unsaved/";
const newKey = () => `${PREFIX}${Date.now()}-${Math.random()}`;
const ownKey = newKey();

/** The keys that are this tab's to take. */
const claimed = new Set();
let hasOwnLock = false;
let closing = false;

export function isClosing() {
  return closing;
}

export function handOver(changes) {
  local((it) => it.setItem(newKey(), changes));
}

export function handOverIfEnded(changes) {
  if (hasOwnLock && document.hidden && !closing) local((it) => it.setItem(ownKey, changes));
}

function takeBack() {
  local((it) => it.removeItem(ownKey));
}

/** Lists of changes. The game saves them in the same turn. */
export function takeUnsaved() {
  const keys = [...claimed].sort();
  const lists = keys.map((key) => local((it) => JSON.parse(it.getItem(key))));
  keys.forEach((key) => local((it) => it.removeItem(key)));
  claimed.clear();
  return lists.filter(Boolean);
}

/** Gives whether it was free. It is held for good, since another tab may be slow to hear that a key is gone. */
function lock(key) {
  return new Promise((resolve) => {
    const hold = (lock) => {
      resolve(Boolean(lock));
      return lock && new Promise(() => {});
    };
    navigator.locks.request(key, { ifAvailable: true }, hold).catch(() => resolve(false));
  });
}

async function adopt() {
  if (document.hidden) return;
  for (const key of (local(Object.keys) ?? []).filter((it) => it.startsWith(PREFIX))) {
    // A page that is not served by HTTPS has no locks.
    if (!navigator.locks || (await lock(key))) claimed.add(key);
  }
}

/** Before the engine starts, so that it hears of a closing tab after this does. */
export async function tendTabs() {
  addEventListener("pagehide", () => {
    closing = true;
    takeBack();
  });
  addEventListener("pageshow", (event) => {
    // The game ended when the page was left.
    if (!event.persisted) return;
    event.stopImmediatePropagation();
    location.reload();
  });
  addEventListener("storage", adopt);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) takeBack();
    adopt();
  });
  hasOwnLock = Boolean(navigator.locks) && (await lock(ownKey));
  await adopt();
}
