// Replays from the desktop in the browser, and as files. `modes.test.js` sends each mode's the other way.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Keys } from "./support/hands.js";
import { gauntlet } from "./support/plays.js";
import { PROJECT } from "./support/programs.js";
import { DAY, assertVerifies, recorded, watchToTheEnd } from "./support/replays.js";
import { visiting } from "./support/visit.js";

for (const words of [["gauntlet"], ["re"], ["turtle"], ["dungeon", "--date", DAY], ["words"]]) {
  visiting(`the desktop's whole run of ${words[0]} plays the same in the browser`, async (visit) => {
    const replay = await recorded(...words);
    visit.host.add("bot.replay", replay);
    const tab = await visit.open("?watch=bot.replay");
    assert.match(await watchToTheEnd(tab, replay), /Replay: verified/);
    const over = tab.lines.find((line) => line.includes("Run over"));
    assert.ok(over.includes(JSON.parse(replay).result.state_hash), over);
    await tab.frames(2);
    await tab.screenshot(`${words[0]} watched`);
  });
}

/** Version 1 has no checksum, so it can be made to claim another ending. */
function falseReplay() {
  const replay = JSON.parse(fs.readFileSync(path.join(PROJECT, "tests/fixtures/gauntlet_v1.replay")));
  replay.result.state_hash = "0123456789abcdef";
  return JSON.stringify(replay);
}

test("the desktop says no to a replay that ends otherwise", () =>
  assert.rejects(assertVerifies(falseReplay()), /"verified":false/));

visiting("the browser says no to a replay that ends otherwise", async (visit) => {
  visit.host.add("false.replay", falseReplay());
  const tab = await visit.open("?watch=false.replay");
  assert.match(await watchToTheEnd(tab, falseReplay()), /Replay: differs|Viewer: diverged/);
});

visiting("a run is downloaded from its card, and opens again when it is dropped", async (visit) => {
  const tab = await visit.title();
  const keys = new Keys(tab);
  const over = await gauntlet(tab, keys);
  await keys.choose("shop/Home");
  await keys.choose("title/Replays");
  await keys.choose("replays/Row1");
  await tab.expect("Screen: Watched");
  await keys.choose("card/Download");
  const file = await visit.downloaded(/\.replay$/);
  const replay = fs.readFileSync(file, "utf8");
  assert.ok(over.includes(JSON.parse(replay).result.state_hash));
  await assertVerifies(replay);

  await keys.choose("card/Home");
  await tab.drop(file);
  await tab.expect("Screen: Watched");
  await tab.screenshot("dropped replay");
  await keys.choose("card/Retry");
  assert.match(await watchToTheEnd(tab, replay), /Replay: verified/);
});
