// What a link opens, and files that are dropped on the page.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Keys } from "./support/hands.js";
import { PROJECT, keepsake, scratch, scratchFile } from "./support/programs.js";
import { DAY } from "./support/replays.js";
import { visiting } from "./support/visit.js";
import { until } from "./support/waiting.js";

visiting("a link opens a mode", async (visit) => {
  const tab = await visit.open("?mode=re");
  await tab.expect('Screen: Levels("re")');
  await tab.keys("Enter");
  await tab.expect("Level: data/levels/re/1_first_deaths.rgs");
});

visiting("a link opens a day's dungeon", async (visit) => {
  const tab = await visit.open(`?day=${DAY}`);
  const keys = new Keys(tab);
  await tab.expect("dungeon/front.ui");
  await keys.choose("dungeon/Start");
  await tab.expect("Screen: Playing");
  await tab.expect("Drawn: the scene");
  await tab.frames(5);
  await keys.pause();
  await keys.choose("dungeon/Home");
  assert.equal(JSON.parse(await tab.lastReplay()).setup.seed, Number(DAY.replaceAll("-", "")));
});

visiting("a link opens a pack, whose level plays", async (visit) => {
  // Under another name, since the game has this one already.
  const pack = path.join(scratch(), "hollow.keepsake");
  const level = "data/packs/glowcap_hollow/1_spore_walk.rgs";
  await keepsake(["pack", level, "--title", "Linked", "--author", "Ann", "--out", pack]);
  visit.host.add("hollow.keepsake", fs.readFileSync(pack));
  const tab = await visit.open(`?pack=${encodeURIComponent(`${visit.host.url}hollow.keepsake`)}`);
  await tab.expect("Screen: Shared");
  const ours = await tab.expect("Shared: hollow.keepsake");
  const row = tab.lines.filter((line) => line.startsWith("Shared: ")).indexOf(ours) + 1;
  await new Keys(tab).focus(`Row${row}`);
  await tab.screenshot("pack link");
  await tab.keys("Enter");
  await tab.expect(/Level: home\/shared\/.*1_spore_walk\.rgs/);
  await tab.expect("Drawn: the scene");
  await tab.screenshot("pack level");
});

visiting("a dropped pack is there after a reload and can be cleared, and other files are refused", async (visit) => {
  const tab = await visit.title();
  const keys = new Keys(tab);
  tab.allow(/notes\.txt was not added/);
  await tab.drop(scratchFile("notes.txt", "Buy milk"));
  await tab.expect("Warning: notes.txt was not added");
  await tab.drop(path.join(PROJECT, "tests/fixtures/pack_v1.keepsake"));
  await tab.expect("Screen: Shared");

  await tab.reload();
  await tab.atTheTitle();
  await keys.choose("title/Gauntlet");
  await keys.choose("levels/Later");
  await keys.choose("levels/Card1");
  await tab.expect(/Level: .*levels\/hall\.rgs/);
  await tab.expect("Drawn: the scene");
  await keys.hold("gauntlet/Right");
  await tab.expect("Run over: cleared");
});

visiting("a bad link is explained over a title that works", async (visit) => {
  visit.host.add("page.replay", "<!doctype html><title>Moved</title>");
  const tab = await visit.newTab();
  tab.allow(/404.*gone\.keepsake/);
  for (const [link, words] of [
    ["?mode=chess", /Warning: .*not here/],
    ["?day=2026-02-30", /Warning: .*day is not a date/],
    ["?watch=page.replay", /Warning: .*replay cannot be used/],
    ["?pack=gone.keepsake", /Warning: .*pack was not fetched.*404/],
  ]) {
    tab.allow(words);
    await tab.goTo(visit.host.url + link);
    await tab.atTheTitle();
    await until(`${words}`, () => tab.lines.some((line) => words.test(line)));
    await tab.screenshot(`bad link ${link}`);
  }
  await new Keys(tab).choose("title/Gauntlet");
  await tab.expect("Screen: Levels");
});
