// What is fetched when, and what happens when that fails.

import assert from "node:assert/strict";
import test from "node:test";
import { Keys } from "./support/hands.js";
import { downloads, sizes } from "./support/host.js";
import { turtle } from "./support/plays.js";
import { visiting } from "./support/visit.js";

test("the site has at most 8 MB of code and 20 MB in all", () => {
  const { code, all } = sizes();
  assert.ok(code <= 8e6 && all <= 20e6, `${code} and ${all} bytes`);
});

const partsOf = (mode) => downloads().parts.filter((part, index) => index === 0 || part.modes.includes(mode));
const names = (parts) => parts.map((part) => part.file);

visiting("the title needs only the first part, and a mode fetches only its own", async (visit) => {
  const { parts } = downloads();
  const fetched = () => names(parts).filter((file) => visit.host.asked.includes(file));
  visit.host.withholdWorker();
  const tab = await visit.title();
  await tab.screenshot("title");
  assert.deepEqual(fetched(), names(parts.slice(0, 1)));
  await new Keys(tab).choose("title/Turtle");
  await tab.expect("Screen: Levels");
  await new Keys(tab).choose("levels/Card2");
  await tab.expect("Screen: Intro");
  assert.deepEqual(fetched(), names(partsOf("turtle")));
  assert.ok(fetched().length > 1 && fetched().length < parts.length);
});

visiting("a download shows its progress, and Retry mends one that breaks off or is refused", async (visit) => {
  const { host } = visit;
  const [{ code }, part] = [downloads(), partsOf("turtle").at(-1)];
  host.withholdWorker();
  const breakOff = host.sendHalfOf(code.file);
  const tab = await visit.open("");
  tab.allow(/^Failed to load resource/);
  await tab.page.waitForFunction(() => document.querySelector("#loading progress").position > 0.2);
  await tab.screenshot("loading");
  assert.ok(await tab.page.$eval("#loading progress", (bar) => bar.checkVisibility() && bar.position < 1));

  const retry = async (file) => {
    const button = await tab.page.waitForSelector("#retry", { visible: true });
    await tab.screenshot("download failed");
    host.answers.delete(file);
    await button.click();
  };
  breakOff();
  await retry(code.file);
  await tab.atTheTitle();

  host.answers.set(part.file, (response) => response.writeHead(503).end());
  await new Keys(tab).choose("title/Turtle");
  await retry(part.file);
  await tab.expect("Screen: Levels");
  // The keys are the game's again.
  await new Keys(tab).choose("levels/Card1");
});

visiting("after one visit, a mode that was never opened plays with no network", async (visit) => {
  let tab = await visit.title();
  await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await (await tab.page.createCDPSession()).send("Network.clearBrowserCache");
  await tab.page.close();
  visit.host.stop();
  tab = await visit.title();
  await turtle(tab, new Keys(tab), async () => {});
});
