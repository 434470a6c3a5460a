// A little of the rest in the Firefox that KEEPSAKE_TEST_FIREFOX names.

import assert from "node:assert/strict";
import { after } from "node:test";
import { firefox } from "./support/browsers.js";
import { Keys } from "./support/hands.js";
import { gauntlet } from "./support/plays.js";
import { display } from "./support/programs.js";
import { DAY, assertVerifies, recorded, watchToTheEnd } from "./support/replays.js";
import { visiting } from "./support/visit.js";

const screen = process.env.KEEPSAKE_TEST_FIREFOX && (await display());
if (screen) after(screen.stop);

const IN_FIREFOX = { skip: !screen && "KEEPSAKE_TEST_FIREFOX is not set", launch: () => firefox(screen.env) };

visiting("in Firefox, a run verifies on the desktop and its coins outlast a reload", IN_FIREFOX, async (visit) => {
  const tab = await visit.title();
  await tab.screenshot("firefox title");
  await gauntlet(tab, new Keys(tab), () => tab.screenshot("firefox playing"));
  await assertVerifies(await tab.lastReplay());
  await tab.reload();
  await tab.atTheTitle();
  await gauntlet(tab, new Keys(tab));
  assert.equal((await tab.save()).gauntlet.bank, 10);
});

visiting("in Firefox, the desktop's whole dungeon plays the same", IN_FIREFOX, async (visit) => {
  const replay = await recorded("dungeon", "--date", DAY);
  visit.host.add("bot.replay", replay);
  const tab = await visit.open("?watch=bot.replay");
  assert.match(await watchToTheEnd(tab, replay), /Replay: verified/);
});
