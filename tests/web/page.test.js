// The page around the game.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { PNG } from "pngjs";
import { Keys } from "./support/hands.js";
import { PROJECT } from "./support/programs.js";
import { PICTURE } from "./support/tab.js";
import { PHONE, Visit, visiting } from "./support/visit.js";
import { until } from "./support/waiting.js";

test("an error, an exception or a WebGL warning fails a test", async () => {
  const page = `<link rel="icon" href="data:,"><script>
    console.error("an error");
    document.createElement("canvas").getContext("webgl2").enable(0);
    throw new Error("an exception");
  </script>`;
  const visit = Visit.make("on purpose", {}, async (visit) => {
    visit.host.add("faulty.html", page);
    const tab = await visit.open("faulty.html");
    await until("three faults", () => tab.faults().length === 3);
  });
  await assert.rejects(visit, ({ message }) =>
    [/^the console has faults/, /an error/, /an exception/, /WebGL: INVALID_ENUM/].every((it) => it.test(message)),
  );
});

visiting("a hidden tab pauses, and no game key scrolls the page or leaves it", async (visit) => {
  const tab = await visit.open("?mode=gauntlet");
  await tab.expect("Screen: Levels");
  await tab.keys("Enter");
  await tab.expect("Screen: Playing");
  await tab.expect("Drawn: the scene");
  await tab.page.evaluate(() => {
    window.presses = [];
    addEventListener("keydown", (event) => presses.push(event), true);
  });
  await tab.keys("ArrowDown ArrowUp ArrowLeft ArrowRight Space Tab F5");
  const unclaimed = () => presses.filter((event) => !event.defaultPrevented).map((event) => event.code);
  assert.deepEqual([await tab.page.evaluate(unclaimed), await tab.page.evaluate("presses.length")], [[], 7]);

  await (await visit.browser.newPage()).bringToFront();
  await until("the tab to be hidden", () => tab.page.evaluate(() => document.hidden));
  await tab.page.bringToFront();
  await tab.expect("Screen: Paused");
  await tab.frames(2);
  await tab.screenshot("paused");
  await tab.keys("Enter");
  await tab.expect("Screen: Playing");
});

const colourAt = (image, x, y) => image.data.readUInt32BE(4 * (y * image.width + x));

function coloursOf(image) {
  return new Set(Array.from({ length: image.width * image.height }, (_, at) => image.data.readUInt32BE(4 * at)));
}

/** Whether each pixel of the picture is a square of `scale`, in one of the palette's colours. */
function isCrisp(image, scale) {
  const palette = coloursOf(PNG.sync.read(fs.readFileSync(path.join(PROJECT, "data/palette.png"))));
  const [width, height] = [PICTURE.width * scale, PICTURE.height * scale];
  const [left, top] = [(image.width - width) >> 1, (image.height - height) >> 1];
  const seen = new Set();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const colour = colourAt(image, left + x, top + y);
      if (colour !== colourAt(image, left + x - (x % scale), top + y - (y % scale))) return false;
      seen.add(colour);
    }
  }
  return seen.size >= 12 && [...seen].every((colour) => palette.has(colour));
}

// The screen's own density, since an emulated one is not what the page measures its canvas in.
const DENSE = {
  viewport: null,
  flags: ["--force-device-scale-factor=2.625", "--window-size=501,341", "--screen-info={1500x900}"],
};

visiting("the picture has whole pixels at a density of 2.625, in a window and in full screen", DENSE, async (visit) => {
  const tab = await visit.title();
  const assertCrisp = async (name, scale) => {
    const scaleOf = (image) => Math.floor(Math.min(image.width / PICTURE.width, image.height / PICTURE.height));
    const image = await until(`a crisp picture ${name}`, async () => {
      const image = await tab.screenshot(`crisp ${name}`);
      return scaleOf(image) === scale && isCrisp(image, scale) && image;
    });
    const offByOne = { ...image, data: image.data.subarray(4) };
    assert.ok(!isCrisp(offByOne, scale));
  };
  assert.equal(await tab.page.evaluate(() => devicePixelRatio), 2.625);
  await assertCrisp("in a window", 2);
  await new Keys(tab).choose("title/FillScreen");
  await tab.page.waitForFunction(() => document.fullscreenElement);
  await assertCrisp("in full screen", 3);
});

visiting("a browser without WebGL 2 gets a sentence", { flags: ["--disable-webgl2"] }, async (visit) => {
  const tab = await visit.open("");
  assert.match(await tab.overlay("#stopped"), /WebGL 2/);
  await tab.screenshot("no WebGL 2");
});

const UPRIGHT = { ...PHONE, width: PHONE.height, height: PHONE.width, isLandscape: false };

visiting("an upright phone is asked to turn, and a run pauses while it is", { viewport: UPRIGHT }, async (visit) => {
  const tab = await visit.open("?mode=gauntlet");
  await tab.expect("Screen: Levels");
  assert.match(await tab.overlay("#turn"), /sideways/);
  await tab.screenshot("upright phone");
  await tab.page.setViewport(PHONE);
  await tab.page.waitForSelector("#turn", { hidden: true });
  await tab.keys("Enter");
  await tab.expect("Screen: Playing");
  await tab.page.setViewport(UPRIGHT);
  await tab.expect("Screen: Paused");
});
