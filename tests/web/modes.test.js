// Each mode from the title to a result, and its replay from the browser to the desktop.

import assert from "node:assert/strict";
import { Fingers, Keys } from "./support/hands.js";
import { PLAYS } from "./support/plays.js";
import { assertVerifies, deedsIn } from "./support/replays.js";
import { until } from "./support/waiting.js";
import { PHONE, visiting } from "./support/visit.js";

for (const [how, Hands, settings] of [["keys", Keys, {}], ["touch", Fingers, { viewport: PHONE }]]) {
  for (const [mode, play] of Object.entries(PLAYS)) {
    visiting(`${mode} is played by ${how}, and the desktop verifies the run`, settings, async (visit) => {
      const tab = await visit.title();
      const over = await play(tab, new Hands(tab), () => tab.screenshot(`${mode} ${how} playing`));
      await tab.frames(2);
      await tab.screenshot(`${mode} ${how} result`);
      const replay = await tab.lastReplay();
      const { record, result } = JSON.parse(replay);
      assert.deepEqual([record.mode, record.author], [mode, "player"]);
      assert.ok(over.includes(result.state_hash), `${over} is not the run that was stored`);
      await assertVerifies(replay);
    });
  }
}

visiting("fingers open and leave the other menus", { viewport: PHONE }, async (visit) => {
  const tab = await visit.title();
  const fingers = new Fingers(tab);
  const tour = async (buttons) => {
    for (const button of buttons.split(/\s+/)) {
      await fingers.choose(button);
      await tab.page.waitForSelector("#loading", { hidden: true });
      await tab.frames(10);
      await tab.screenshot(`tour ${button}`);
    }
  };
  await tour(`title/Options options/Controls controls/Home options/Credits credits/Home options/Home
    title/Replays replays/Best replays/Home title/Shared shared/Home title/Re levels/Later levels/Home
    title/Dungeon front/Calendar calendar/Earlier calendar/Home front/Standings standings/Players standings/Home
    front/Shelf shelf/Home front/Home title/Keepsakes keepsakes/Home`);
  await tab.expect("Screen: Title");
  await tour("title/Words words/Ladder ladder/Home words/Seed seed/Digit2 seed/Home");
});

/** Runs in the page. A browser shows its pads only through `getGamepads`. */
function fakePad() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, touched: false, value: 0 }));
  const pad = { id: "Pad", index: 0, mapping: "standard", connected: true, axes: [0, 0, 0, 0], buttons };
  navigator.getGamepads = () => [window.pad ?? null, null, null, null];
  window.plug = (isIn) => (window.pad = isIn ? pad : undefined);
}

visiting("a pad alone plays from the title, pauses, and buys in the shop", async (visit) => {
  const [A, START, UP] = [0, 9, 12];
  const tab = await visit.newTab();
  const press = async (button, then) => {
    for (const pressed of [true, false]) {
      const state = { pressed, touched: pressed, value: Number(pressed) };
      await tab.page.evaluate((button, state) => (pad.buttons[button] = state), button, state);
      await tab.frames(3);
    }
    return tab.expect(then);
  };
  await tab.page.evaluateOnNewDocument(fakePad);
  await tab.goTo(visit.host.url);
  await tab.atTheTitle();
  await tab.page.evaluate(() => plug(true));
  await tab.expect("Pad 0: Connected");
  await press(A, "Screen: Levels");
  await press(A, "Screen: Playing");
  await press(START, "Screen: Paused");
  await press(A, "Screen: Playing");
  await tab.page.evaluate(() => (pad.axes[0] = 1));
  assert.match(await tab.expect("Run over"), /died.*score 5,/);
  await tab.page.evaluate(() => (pad.axes[0] = 0));
  await tab.expect("Screen: Results");
  await press(UP, "Focus: BuyBoost");
  await tab.screenshot("pad shop");
  await press(A, "Pressed: BuyBoost");
  await until("the boots to be saved", async () => (await tab.save()).gauntlet.upgrades.boosts === 1);
  assert.deepEqual(deedsIn(await tab.lastReplay()), ["Right"]);
  await tab.page.evaluate(() => plug(false));
  await tab.expect("Pad 0: Disconnected");
});
