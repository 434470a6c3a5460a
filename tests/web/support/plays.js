// A run of each mode from the title, by either kind of hands. Each gives the run's last line.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { PROJECT } from "./programs.js";
import { deedsIn } from "./replays.js";
import { until } from "./waiting.js";

/** Holds a control until `wait` is done, and gives what that gave. */
async function holding(hands, control, wait) {
  const letGo = await hands.hold(control);
  const outcome = await wait();
  await letGo();
  return outcome;
}

async function press(tab, hands, control) {
  await holding(hands, control, () => tab.frames(4));
  await tab.frames(2);
}

async function onStage(tab) {
  await tab.expect("Screen: Playing");
  await tab.expect("Drawn: the scene");
}

async function firstLevel(tab, hands, mode) {
  await hands.choose(`title/${mode}`);
  await tab.expect("Screen: Levels");
  await hands.choose("levels/Card1");
  await onStage(tab);
}

/** Straight into the first spike, with five coins. */
export async function gauntlet(tab, hands, look = async () => {}) {
  await firstLevel(tab, hands, "Gauntlet");
  await look();
  const over = await holding(hands, "gauntlet/Right", () => tab.expect("Run over"));
  assert.match(over, /died.*score 5,/);
  await tab.expect("Screen: Results");
  return over;
}

/** Over the live floor to the first lantern, where the hero gives up and the run is ended. */
export async function re(tab, hands, look) {
  const journey = async () => Object.values((await tab.save())?.re?.journeys ?? {})[0];
  await firstLevel(tab, hands, "Re");
  const { deaths } = await holding(hands, "re/Right", () =>
    until("a lantern", async () => (await press(tab, hands, "re/Jump"), journey())),
  );
  await look();
  await until("a death", async () => (await press(tab, hands, "re/GiveUp"), (await journey()).deaths > deaths));
  await hands.pause("re");
  await hands.choose("pause/EndRun");
  const over = await tab.expect("Run over");
  await tab.expect("Screen: Results");
  return over;
}

/** One lane up, and then into whatever comes. */
export async function turtle(tab, hands, look) {
  await hands.choose("title/Turtle");
  await tab.expect("Screen: Levels");
  await hands.choose("levels/Card1");
  await tab.expect("Screen: Intro");
  await hands.choose("turtle/Play");
  await onStage(tab);
  await press(tab, hands, "turtle/Up");
  await look();
  const over = await tab.expect("Run over: died");
  await tab.expect("Screen: Results");
  assert.deepEqual(deedsIn(await tab.lastReplay()), ["Up"]);
  return over;
}

/** A dungeon cannot be lost, so the hero runs, jumps and strikes, and then saves and leaves. */
export async function dungeon(tab, hands, look) {
  await hands.choose("title/Dungeon");
  await tab.expect("dungeon/front.ui");
  await hands.choose("dungeon/Start");
  await onStage(tab);
  await holding(hands, "dungeon/Right", async () => {
    await press(tab, hands, "dungeon/Jump");
    await press(tab, hands, "dungeon/Strike");
  });
  await look();
  await hands.pause("dungeon");
  await hands.choose("dungeon/Home");
  const over = await tab.expect("Run over");
  await tab.expect("dungeon/front.ui");
  const deeds = deedsIn(await tab.lastReplay());
  assert.ok(["Right", "Jump", "Strike"].every((it) => deeds.includes(it)), `${deeds}`);
  assert.equal(Object.keys((await tab.save()).dungeon.left).length, 1);
  return over;
}

/** The tiles of a short word that is too plain to win a round, if the hand has one. */
function plainWord(hand) {
  const special = hand.filter((tile) => tile.special).map((tile) => tile.letter);
  const plain = hand.map((tile, slot) => ({ ...tile, slot })).filter((it) => !special.includes(it.letter));
  const words = fs.readFileSync(path.join(PROJECT, "data/words/common.txt"), "utf8").match(/^[a-z]{3,4}$/gm);
  const tilesOf = (word) => {
    const left = [...plain];
    const take = (letter) => left.findIndex((tile) => tile.letter === letter);
    return [...word].map((letter) => (take(letter) < 0 ? undefined : left.splice(take(letter), 1)[0]));
  };
  return words.map(tilesOf).find((tiles) => tiles.every(Boolean));
}

/** One word, and then passes until the last life has gone. */
export async function words(tab, hands, look) {
  const table = async () => Object.values((await tab.save())?.words?.left ?? {})[0]?.table;
  await hands.choose("title/Words");
  await tab.expect("words/front.ui");
  await hands.choose("words/Retry");
  await tab.expect("Phase: Round");
  // The seed is fresh, and only the save says what it has dealt.
  let tiles;
  for (let used = 1; !tiles; used++) {
    await hands.refresh();
    await until("a refresh to be saved", async () => (await table())?.round.refreshes_used === used);
    tiles = plainWord((await table()).hand);
  }
  await hands.play(tiles);
  await tab.expect(`Played: ${tiles.map((tile) => tile.letter).join("")} for`);
  await look();
  for (;;) {
    await until("the round to end", async () => {
      await hands.refresh();
      await tab.frames(1);
      return !(await table())?.is_in_round;
    });
    if (!(await table())) break;
    await tab.expect("Phase: Shop");
    await hands.leaveTheShop();
    await tab.expect("Phase: Round");
    await until("the round to be saved", async () => (await table()).is_in_round);
  }
  const over = await tab.expect("Run over: died");
  await tab.expect("Screen: Results");
  return over;
}

export const PLAYS = { gauntlet, re, turtle, dungeon, words };
