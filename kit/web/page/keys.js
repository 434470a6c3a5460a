// The engine keeps every key from the browser, so that none scrolls the page. These are given back.

let signs = [];

/** Reloading, zooming, the address bar and so on. Pasting is the game's. */
function isBrowsers(event) {
  const hasModifier = (event.ctrlKey || event.metaKey) && !/^(Control|Meta)/.test(event.code);
  return event.code === "F12" || (hasModifier && event.code !== "KeyV" && event.key.length === 1 && event.key !== " ");
}

async function readLayout() {
  const layout = await navigator.keyboard?.getLayoutMap?.().catch(() => undefined);
  signs = [...(layout ?? [])].filter(([, sign]) => [...sign].length === 1);
}

export function tendKeys() {
  addEventListener("keydown", (event) => isBrowsers(event) && event.stopPropagation(), true);
  addEventListener("focus", readLayout);
  return readLayout();
}

export function keySigns() {
  return JSON.stringify(signs);
}
