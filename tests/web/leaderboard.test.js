// The game beside the leaderboard's real server.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { Keys } from "./support/hands.js";
import { leaderboard } from "./support/programs.js";
import { DAY, assertVerifies, recorded } from "./support/replays.js";
import { visiting } from "./support/visit.js";
import { until } from "./support/waiting.js";

const NOON = `${DAY}T12:00:00Z`;
const BOARD = `boards/${DAY}/normal/1`;

const entries = async (server) => (await (await fetch(`${server.url}/api/v1/${BOARD}`)).json()).top;

/** Runs in the page. Its calendar goes on from `time`, as the server's does. */
function pretendTime(time) {
  const [Real, shift] = [Date, Date.parse(time) - Date.now()];
  window.Date = class extends Real {
    constructor(...given) {
      super(...(given.length > 0 ? given : [Real.now() + shift]));
    }

    static now = () => Real.now() + shift;
  };
}

async function follow(tab, text) {
  const link = await tab.page.waitForSelector(`a::-p-text(${text})`, { visible: true });
  await Promise.all([tab.page.waitForNavigation({ waitUntil: "domcontentloaded" }), link.click()]);
}

visiting("a clear is verified and ranked, with only a name to type", async (visit) => {
  const replay = await recorded("dungeon", "--date", DAY);
  const server = visit.keep(await leaderboard({ time: NOON }));
  const tab = await visit.newTab();
  await tab.page.evaluateOnNewDocument(pretendTime, NOON);
  await tab.goTo(server.url);
  await follow(tab, "Play");
  await tab.expect("dungeon/front.ui");
  await tab.frames(2);
  await tab.screenshot("dungeon front");

  visit.host.answers.set("bot.replay", (response) =>
    response.writeHead(200, { "Access-Control-Allow-Origin": server.url }).end(replay),
  );
  await tab.goTo(`${server.url}/play/?drive=${visit.host.url}bot.replay`);
  await tab.expect("Run over: cleared");
  await tab.expect("Screen: Results");
  await tab.expect("Ready for a choice");
  await tab.screenshot("dungeon cleared");
  await new Keys(tab).choose("results/Join");
  await tab.expect("Screen: Connect");
  await tab.page.keyboard.type("Moth");
  await tab.frames(2);
  await tab.screenshot("joining");
  await tab.keys("Enter Enter");
  await tab.expect("Verified: you are number 1");
  await tab.expect("Standings: Ok(1)");
  await tab.frames(2);
  await tab.screenshot("ranked");
  const ranked = (await entries(server)).map(({ name, ticks, is_bot }) => ({ name, ticks, is_bot }));
  assert.deepEqual(ranked, [{ name: "Moth", ticks: JSON.parse(replay).result.ticks, is_bot: false }]);
  await assertVerifies(await tab.lastReplay());
});

/** A server whose only entry is this run, on a day that has closed. */
async function closedBoard(visit, replay) {
  const open = visit.keep(await leaderboard({ time: NOON, more: ["--allow-bots"] }));
  const headers = { Authorization: `Bearer ${randomBytes(32).toString("hex")}` };
  for (const [method, route, body] of [["PUT", "player", '{"name": "Moth"}'], ["POST", "runs", replay]]) {
    const answer = await fetch(`${open.url}/api/v1/${route}`, { method, headers, body });
    assert.ok(answer.ok, await answer.text());
  }
  const isRanked = async () => (await entries(open)).length > 0;
  await until("the run to be ranked", isRanked);
  await open.stop();
  return visit.keep(await leaderboard({ time: "2026-12-27T12:00:00Z", database: open.database }));
}

visiting("Watch and Race on a closed day's board open the run in the page", async (visit) => {
  const replay = await recorded("dungeon", "--date", DAY);
  const server = await closedBoard(visit, replay);
  const tab = await visit.newTab();
  const keys = new Keys(tab);
  await tab.goTo(`${server.url}/${BOARD}`);
  await follow(tab, "Watch");
  await tab.expect("Screen: Playing");
  await tab.keys("ArrowRight");
  await tab.expect("Viewer: at tick");
  await tab.screenshot("watching from the board");

  await tab.goTo(`${server.url}/${BOARD}`);
  await follow(tab, "Race");
  await tab.expect("Screen: Playing");
  await tab.expect("Drawn: the scene");
  const letGo = await keys.hold("dungeon/Right");
  await tab.frames(20);
  await letGo();
  await tab.screenshot("racing from the board");
  await keys.pause();
  await keys.choose("dungeon/Home");
  const own = JSON.parse(await tab.lastReplay());
  assert.deepEqual([own.record.author, own.setup.seed], ["player", JSON.parse(replay).setup.seed]);
});
