// The web build's figures in docs/programmers/speed.md. Run it with `./dev bench web`.

import { setTimeout as sleep } from "node:timers/promises";
import { sizes } from "./support/host.js";
import { display, keepsake } from "./support/programs.js";
import { recorded } from "./support/replays.js";
import { Visit } from "./support/visit.js";

const REPEATS = 5;
const LINE = { download: 20e6 / 8, upload: 5e6 / 8, latency: 20 };
/** The size of the desktop's window, and for how many milliseconds `keepsake frames` counts. */
const [WINDOW, COUNTED] = [{ viewport: { width: 960, height: 540 } }, 6000];
/** The scenes of the desktop's benchmark. */
const BUSIEST = {
  "The Forge": "data/levels/gauntlet/3_forge.rgs",
  "First Deaths": "re",
  "Open Sea": "turtle",
  "a boss fight for four": "dungeon --date 2026-12-25 --players 4 --difficulty hard --room 5",
  Wordsmith: "words",
};

const row = (what, figure, target = "") => console.log(`${what.padEnd(46)}${figure.padStart(34)}  ${target}`);
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

/** From the request for the page until the title is drawn, in a browser that has never been there. */
function titleSeconds() {
  return Visit.make("bench", WINDOW, async (visit) => {
    const tab = await visit.newTab();
    await tab.page.emulateNetworkConditions(LINE);
    const asked = performance.now();
    await tab.goTo(visit.host.url);
    await tab.atTheTitle();
    return (performance.now() - asked) / 1000;
  });
}

/** Runs in the page, and counts the animation frames in which the game has drawn. */
function countFrames() {
  let hasDrawn = false;
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ["drawArrays", "drawElements", "drawElementsInstanced"]) {
    const draw = gl[name];
    gl[name] = function (...given) {
      hasDrawn = true;
      draw.apply(this, given);
    };
  }
  window.drawnFrames = 0;
  requestAnimationFrame(function count() {
    [window.drawnFrames, hasDrawn] = [window.drawnFrames + hasDrawn, false];
    requestAnimationFrame(count);
  });
}

function framesPerSecond(replay) {
  return Visit.make("bench", WINDOW, async (visit) => {
    visit.host.add("bot.replay", replay);
    // Keeping the site for later would take a core.
    visit.host.withholdWorker();
    const tab = await visit.newTab();
    await tab.page.evaluateOnNewDocument(countFrames);
    await tab.goTo(`${visit.host.url}?watch=bot.replay`);
    await tab.expect("Screen: Playing");
    await tab.expect("Drawn: the scene");
    await tab.frames(10);
    const reading = () => tab.page.evaluate(() => [drawnFrames, performance.now() / 1000]);
    const [[first, from], , [last, to]] = [await reading(), await sleep(COUNTED), await reading()];
    return (last - first) / (to - from);
  });
}

async function onTheDesktop(words) {
  const { env, stop } = await display();
  return (await keepsake(["frames", ...words], env).finally(stop)).frames_per_second;
}

row("in Chromium", "measured", "target");
const { code, first, all } = sizes();
row("code, compressed", megabytes(code), "8 MB");
row("all that the title needs, compressed", megabytes(first));
row("the whole site, compressed", megabytes(all), "20 MB");

const seconds = [];
while (seconds.length < REPEATS) seconds.push(await titleSeconds());
seconds.sort((one, other) => one - other);
row("link to title at 20 Mbit/s", `${seconds[REPEATS >> 1].toFixed(1)} s, worst ${seconds.at(-1).toFixed(1)} s`, "5 s");

for (const [name, scene] of Object.entries(BUSIEST)) {
  const words = scene.split(" ");
  const [web, desktop] = [await framesPerSecond(await recorded(...words)), await onTheDesktop(words)];
  row(`frames/s in ${name}`, `${web.toFixed(0)}, on the desktop ${desktop.toFixed(0)}`, "60, a browser's most");
}
