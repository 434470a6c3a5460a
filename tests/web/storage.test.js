// Progress in the browser, and on its way to and from the desktop.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Keys } from "./support/hands.js";
import { gauntlet } from "./support/plays.js";
import { PROJECT, display, gameProgram, scratch, scratchFile, start } from "./support/programs.js";
import { visiting } from "./support/visit.js";
import { until } from "./support/waiting.js";

const RELEASED_SAVE = path.join(PROJECT, "executor/tests/fixtures/player_v2/save.json");

/** Each run that `gauntlet` plays banks five coins. */
function runsAndBank(save) {
  return [save.gauntlet.runs, save.gauntlet.bank];
}

const latestReplays = async (tab) => (await tab.storedFiles("home/replays/latest/")).length;

visiting("a reload and a closed tab keep progress, options and replays", async (visit) => {
  let tab = await visit.title();
  const keys = new Keys(tab);
  await keys.choose("title/Options");
  await keys.focus("Music");
  await tab.keys("ArrowLeft");
  await tab.expect("music is 90");
  await tab.keys("Escape");
  await gauntlet(tab, keys);
  await tab.reload();
  await tab.atTheTitle();
  await gauntlet(tab, keys);
  // Only the coins of both runs can pay for both.
  await keys.choose("shop/BuyHeart");
  await keys.choose("shop/BuyBoost");
  await tab.page.close();

  tab = await visit.title();
  const save = await tab.save();
  assert.deepEqual([runsAndBank(save), save.gauntlet.upgrades], [[2, 2], { hearts: 1, boosts: 1 }]);
  assert.equal(await latestReplays(tab), 2);
  await new Keys(tab).choose("title/Options");
  await new Keys(tab).focus("Music");
  await tab.keys("ArrowLeft");
  await tab.expect("music is 80");
});

visiting("a tab that is closed in the middle of a dungeon keeps the run", async (visit) => {
  let tab = await visit.open("?mode=dungeon");
  await tab.expect("dungeon/front.ui");
  await new Keys(tab).choose("dungeon/Start");
  await tab.expect("Screen: Playing");
  await tab.expect("Drawn: the scene");
  await tab.frames(10);
  await tab.page.close();

  tab = await visit.open("?mode=dungeon");
  await tab.expect("dungeon/front.ui");
  const left = await until("the run", async () => Object.values((await tab.save()).dungeon?.left ?? {})[0]);
  assert.ok(left.bookmark.ticks > 0);
  await new Keys(tab).choose("dungeon/Continue");
  await tab.expect("Screen: Playing");
});

visiting("two tabs both add to the save and to the replays", async (visit) => {
  const tabs = [await visit.title(), await visit.title()];
  for (const tab of tabs) {
    tab.allow(/Both add to the same save/);
    await tab.page.bringToFront();
    await gauntlet(tab, new Keys(tab));
  }
  await tabs[0].page.close();
  await tabs[1].reload();
  await tabs[1].atTheTitle();
  assert.deepEqual(runsAndBank(await tabs[1].save()), [2, 10]);
  assert.equal(await latestReplays(tabs[1]), 2);
});

/** Runs in the page, and takes all the room that the browser gives it. */
function fillStorage() {
  let filling = "";
  for (let step = 1 << 23; step >= 1; step >>= 1) {
    try {
      localStorage.setItem("filling", filling + "x".repeat(step));
      filling += "x".repeat(step);
    } catch {
      // A smaller step may still fit.
    }
  }
}

visiting("full storage is reported, and nothing is lost once there is room", async (visit) => {
  const tab = await visit.title();
  tab.allow(/^Warning: (Cannot save|Saving works again)/);
  await tab.page.evaluate(fillStorage);
  await gauntlet(tab, new Keys(tab));
  await until("the warning", () => tab.lines.some((line) => /^Warning: Cannot save.*(full|space)/.test(line)));
  await tab.screenshot("storage full");
  await tab.page.evaluate(() => localStorage.removeItem("filling"));
  await tab.expect("Saving works again");
  assert.deepEqual(runsAndBank(await tab.save()), [1, 5]);
});

const BLOCKING = { preferences: { profile: { default_content_setting_values: { cookies: 2 } } } };

visiting("blocked storage is reported, and the save can still be downloaded", BLOCKING, async (visit) => {
  const tab = await visit.title();
  const keys = new Keys(tab);
  tab.allow(/^Warning: .*(block|denied)/);
  await assert.rejects(tab.save(), /denied/, "the browser has not blocked storage");
  await gauntlet(tab, keys);
  await until("the warning", () => tab.lines.some((line) => /^Warning: Cannot save.*(block|denied)/.test(line)));
  await tab.screenshot("storage blocked");
  await keys.choose("shop/Home");
  await keys.choose("title/Options");
  await keys.choose("options/SaveOut");
  const save = JSON.parse(fs.readFileSync(await visit.downloaded(/^save\.json$/)));
  assert.deepEqual(runsAndBank(save), [1, 5]);
});

/** Opens the desktop game on a save, with a pad that ends one run of Gauntlet. Gives the save after that. */
async function afterADesktopRun(visit, file) {
  const home = scratch();
  const [save, log] = ["save.json", "keepsake.log"].map((name) => path.join(home, name));
  fs.copyFileSync(file, save);
  const { env } = visit.keep(await display());
  const more = { KEEPSAKE_HOME: home, KEEPSAKE_PAD_EVENTS: scratchFile("pad", "") };
  const game = visit.keep(await start(gameProgram(), ["--fps", "10", "play", "gauntlet"], /^/, { ...env, ...more }));
  const said = (text) => until(text, () => fs.existsSync(log) && fs.readFileSync(log, "utf8").includes(text));
  await said("Drawn: the scene");
  fs.appendFileSync(more.KEEPSAKE_PAD_EVENTS, '[0, {"StickX": 1}]\n');
  await said("Screen: Results");
  await game.stop();
  return JSON.parse(fs.readFileSync(save));
}

visiting("a released save is loaded, added to, downloaded, and played on at the desktop", async (visit) => {
  const released = JSON.parse(fs.readFileSync(RELEASED_SAVE));
  const [runs, bank] = runsAndBank(released);
  const tab = await visit.title();
  const keys = new Keys(tab);
  await keys.choose("title/Options");
  const [chooser] = await Promise.all([tab.page.waitForFileChooser(), keys.choose("options/SaveIn")]);
  await chooser.accept([RELEASED_SAVE]);
  await tab.expect("Screen: Asking");
  await tab.frames(2);
  await tab.screenshot("save question");
  assert.equal((await tab.save())?.gauntlet?.runs ?? 0, 0);
  await keys.choose("question/Agree");
  await tab.expect("Save loaded");

  await tab.reload();
  await tab.atTheTitle();
  await gauntlet(tab, keys);
  await keys.choose("shop/Home");
  await keys.choose("title/Options");
  await keys.choose("options/SaveOut");
  await tab.screenshot("options");
  const file = await visit.downloaded(/^save\.json$/);
  await tab.page.close();

  const save = await afterADesktopRun(visit, file);
  assert.deepEqual(runsAndBank(save), [runs + 2, bank + 10]);
  assert.deepEqual([save.turtle.wallet, save.turtle.owned], [released.turtle.wallet, released.turtle.owned]);
  assert.deepEqual(Object.keys(save.dungeon.left), Object.keys(released.dungeon.left));
  assert.deepEqual(Object.values(save.words.left).map((run) => run.seed), [7]);
  assert.deepEqual(Object.values(save.re.journeys).map((journey) => journey.deaths), [4]);
});
