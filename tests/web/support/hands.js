// The ways to play: keys and fingers. Both take the same orders, so one script serves each mode.

import { PICTURE } from "./tab.js";

const KEYS = { Right: "ArrowRight", Up: "ArrowUp", Jump: "Space", Strike: "KeyF", GiveUp: "KeyX" };

export class Keys {
  name = "keys";

  constructor(tab) {
    this.tab = tab;
  }

  /** Takes `screen/Button`. */
  async choose(button) {
    const name = button.split("/")[1];
    await this.focus(name);
    await this.tab.keys("Enter");
    await this.tab.expect(`Pressed: ${name}`);
  }

  async focus(name) {
    const passed = new Set();
    for (;;) {
      await this.tab.keys("Tab");
      const line = await this.tab.expect("Focus: ");
      if (line.endsWith(`Focus: ${name}`)) return;
      if (passed.has(line)) throw new Error(`The screen has no button ${name}`);
      passed.add(line);
    }
  }

  /** Takes `mode/Control`, and gives the way to let go. */
  async hold(control) {
    const [key, { keyboard }] = [KEYS[control.split("/")[1]], this.tab.page];
    await keyboard.down(key);
    return () => keyboard.up(key);
  }

  async pause() {
    await this.tab.keys("Escape");
    await this.tab.expect("Screen: Paused");
  }

  refresh() {
    return this.tab.keys("F5");
  }

  async play(tiles) {
    await this.tab.keys(`${tiles.map((tile) => tile.letter).join(" ")} Enter`);
  }

  /** Round by the last button, and twice, since a free perk is left behind. */
  leaveTheShop() {
    return this.tab.keys(`${"ArrowDown ".repeat(4)}${"ArrowRight ".repeat(3)}ArrowLeft Enter Enter`);
  }
}

/** On the 480×270 picture. */
const PLACES = {
  "title/Gauntlet": [240, 102],
  "title/Re": [240, 128],
  "title/Turtle": [240, 154],
  "title/Dungeon": [240, 180],
  "title/Words": [240, 206],
  "title/Keepsakes": [104, 233],
  "title/Replays": [192, 233],
  "title/Shared": [260, 233],
  "title/Options": [328, 233],
  "keepsakes/Home": [414, 242],
  "options/Controls": [82, 243],
  "options/Credits": [182, 243],
  "options/Home": [398, 243],
  "controls/Home": [390, 244],
  "credits/Home": [240, 243],
  "replays/Best": [312, 25],
  "replays/Home": [408, 242],
  "shared/Home": [408, 242],
  "front/Calendar": [220, 244],
  "front/Standings": [294, 244],
  "front/Shelf": [362, 244],
  "front/Home": [426, 244],
  "calendar/Earlier": [50, 27],
  "calendar/Home": [412, 242],
  "standings/Players": [160, 242],
  "standings/Home": [414, 242],
  "shelf/Home": [420, 244],
  "levels/Card1": [106, 130],
  "levels/Later": [414, 212],
  "levels/Home": [94, 212],
  "pause/EndRun": [240, 144],
  "gauntlet/Right": [76, 200],
  "re/Right": [82, 212],
  "re/Jump": [448, 212],
  "re/GiveUp": [448, 140],
  "re/Pause": [465, 15],
  "turtle/Play": [190, 140],
  "turtle/Up": [30, 160],
  "dungeon/Start": [67, 244],
  "dungeon/Right": [76, 200],
  "dungeon/Strike": [448, 204],
  "dungeon/Jump": [394, 226],
  "dungeon/Pause": [465, 91],
  "dungeon/Home": [92, 78],
  "words/Retry": [142, 117],
  "words/Ladder": [142, 140],
  "words/Seed": [136, 197],
  "ladder/Home": [158, 216],
  "seed/Digit2": [190, 144],
  "seed/Home": [156, 217],
  "words/Refresh": [168, 221],
  "words/Play": [300, 221],
  "words/NextRound": [282, 221],
};
const placeOfTile = (slot) => [102 + 25 * slot, 196];

export class Fingers {
  name = "touch";

  constructor(tab) {
    this.tab = tab;
  }

  /** In the page's own pixels. */
  #inPage([x, y]) {
    const { width, height, deviceScaleFactor: density = 1 } = this.tab.page.viewport();
    const scale = Math.floor(density * Math.min(width / PICTURE.width, height / PICTURE.height)) / density;
    return [width / 2 + (x - PICTURE.width / 2) * scale, height / 2 + (y - PICTURE.height / 2) * scale];
  }

  #tap(place) {
    return this.tab.page.touchscreen.tap(...this.#inPage(place));
  }

  async choose(button) {
    await this.#tap(PLACES[button]);
    await this.tab.expect(`Pressed: ${button.split("/")[1]}`);
  }

  async hold(control) {
    const finger = await this.tab.page.touchscreen.touchStart(...this.#inPage(PLACES[control]));
    return () => finger.end();
  }

  async pause(mode) {
    await this.#tap(PLACES[`${mode}/Pause`]);
    await this.tab.expect("Screen: Paused");
  }

  refresh() {
    return this.#tap(PLACES["words/Refresh"]);
  }

  async play(tiles) {
    for (const tile of tiles) await this.#tap(placeOfTile(tile.slot));
    await this.#tap(PLACES["words/Play"]);
  }

  async leaveTheShop() {
    await this.#tap(PLACES["words/NextRound"]);
    await this.#tap(PLACES["words/NextRound"]);
  }
}
