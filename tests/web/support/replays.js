// Replays on their way between the browser and the desktop program.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { keepsake, scratch, scratchFile } from "./programs.js";

/** The day of every dungeon that the bot plays, so that the tests do not change with the date. */
export const DAY = "2026-12-25";

/** The text of the bot's run on the desktop. */
export async function recorded(...words) {
  const file = path.join(scratch(), "bot.replay");
  await keepsake(["simulate", ...words, "--record", file]);
  return fs.readFileSync(file, "utf8");
}

/** The desktop program must play it to the same end. */
export async function assertVerifies(replay) {
  const played = await keepsake(["verify", scratchFile("browser.replay", replay)]);
  const { state_hash } = JSON.parse(replay).result;
  assert.deepEqual([played.verified, played.changed, played.state_hash], [true, [], state_hash]);
}

/** Skips through the replay that is showing, and gives the game's verdict on it. */
export async function watchToTheEnd(tab, replay) {
  const { result, record } = JSON.parse(replay);
  await tab.expect("Screen: Playing");
  const skip = record?.mode === "words" ? 10 : 300;
  await tab.keys(Array(Math.ceil(result.ticks / skip)).fill("ArrowRight").join(" "));
  return tab.expect(/Replay: |Viewer: diverged/);
}

const BUTTONS = ["Jump", "GiveUp", "Restart", "Strike", "Shoot"];

/** All that the first player did: ways such as `Right`, and buttons. */
export function deedsIn(replay) {
  const { sticks, buttons } = JSON.parse(zlib.inflateSync(Buffer.from(JSON.parse(replay).inputs, "base64")));
  const ways = sticks[0].values.flatMap(([x, y]) => [x < 0 && "Left", x > 0 && "Right", y < 0 && "Down", y > 0 && "Up"]);
  const held = BUTTONS.filter((_, bit) => buttons[0].values.some((value) => value & (1 << bit)));
  return [...new Set([...ways.filter(Boolean), ...held])].sort();
}
