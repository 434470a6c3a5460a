// Fetches what the title needs, and starts the game.

import { fetchCode, fetchList, sendFor } from "./downloads.js";
import { takeInFiles } from "./exchange.js";
import { tendKeys } from "./keys.js";
import { followLink } from "./link.js";
import { TOO_OLD, crash, showGame, stop } from "./overlays.js";
import { findServer } from "./post.js";
import { hasWebGl2, tendFocus, tendScreen } from "./screen.js";
import { tendSound } from "./sound.js";
import { openStore } from "./store.js";
import { tendTabs } from "./tabs.js";
import { whenAsked } from "./tidings.js";

async function start() {
  if (!hasWebGl2()) {
    return stop("Keepsake needs WebGL 2, which this browser lacks or has switched off.");
  }
  if (!window.WebAssembly || !window.DecompressionStream) {
    return stop(TOO_OLD);
  }
  tendScreen();
  tendSound();
  takeInFiles();
  await fetchList();
  const [module, game] = await Promise.all([
    fetchCode(),
    import("./keepsake.js"),
    sendFor(0),
    openStore(),
    followLink(),
    findServer(),
    tendKeys(),
  ]);
  await tendTabs();
  whenAsked(() => {
    showGame();
    tendFocus();
    // Without it the game still plays, but not offline.
    navigator.serviceWorker?.register("worker.js").catch((error) => console.info(`Not kept for offline play: ${error}`));
  });
  await game.default({ module_or_path: module });
}

start().catch((error) => crash(String(error)));
