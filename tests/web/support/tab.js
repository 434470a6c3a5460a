// One tab with the game in it: its log, its storage, and the guard on its console.

import fs from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { PROJECT } from "./programs.js";
import { PATIENCE, until } from "./waiting.js";

const SCREENSHOTS = path.join(PROJECT, "tests/web/screenshots");

export const PICTURE = { width: 480, height: 270 };

/** The engine says this of any scene that is dropped unplayed, as a pack's are while it is read. */
const HARMLESS = /^Warning: There is a script instance on a node .*no message sender/;

function isFault(type, text) {
  if (HARMLESS.test(text)) return false;
  const isOfWebGl = type === "warn" && /WebGL|\bGL[_ ]/.test(text);
  return type === "error" || isOfWebGl || /^(Warning:|\[ERROR]|Screen: Problem)/.test(text);
}

export class Tab {
  /** All that has reached the console. */
  lines = [];
  #read = 0;
  #faults = [];
  #allowed = [];
  #crash;

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    page.on("console", (message) => {
      const text = message.text().replace("[INFO]: ", "").replace("[WARNING]: ", "Warning: ").trimEnd();
      this.lines.push(text);
      if (isFault(message.type(), text)) this.#faults.push(`${text} ${message.location().url ?? ""}`);
    });
    for (const event of ["pageerror", "error"]) {
      page.on(event, (error) => this.#faults.push((this.#crash = `Uncaught: ${error?.message ?? error}`)));
    }
  }

  /** For the errors and warnings that a test brings about. */
  allow(pattern) {
    this.#allowed.push(pattern);
  }

  /** The errors, WebGL's warnings and the game's that were not allowed. */
  faults() {
    return [...new Set(this.#faults)].filter((fault) => !this.#allowed.some((it) => it.test(fault)));
  }

  async goTo(url) {
    this.#read = this.lines.length;
    await this.page.goto(url, { waitUntil: "domcontentloaded" });
  }

  async reload() {
    this.#read = this.lines.length;
    await this.page.reload({ waitUntil: "domcontentloaded" });
  }

  /** Waits for the next line of the log that has this text, or matches it, and gives that line. */
  expect(text) {
    const fits = (line) => (text instanceof RegExp ? text.test(line) : line.includes(text));
    return until(`"${text}"`, () => {
      const index = this.lines.findIndex((line, index) => index >= this.#read && fits(line));
      if (index < 0 && this.#crash) throw new Error(`${this.#crash}, before "${text}"`);
      if (index < 0) return undefined;
      this.#read = index + 1;
      return this.lines[index];
    });
  }

  async atTheTitle() {
    await this.expect("Screen: Title");
    await this.expect("Drawn: the scene");
    await this.page.waitForSelector("#loading", { hidden: true });
  }

  /** Lets so many frames be drawn. */
  frames(count) {
    return this.page.evaluate(async (count) => {
      while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Presses keys that are named with spaces between, once the game has the focus. */
  async keys(keys) {
    await until("the focus", () => this.page.evaluate(() => document.activeElement.matches("canvas")));
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** Drags a file in from outside the browser. */
  async drop(file) {
    const session = await this.page.createCDPSession();
    const data = { items: [], files: [file], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
    }
  }

  /** Waits until an overlay shows, and gives its words. */
  async overlay(selector) {
    const overlay = await this.page.waitForSelector(selector, { visible: true });
    return overlay.evaluate((element) => element.innerText);
  }

  /** The stored save, or null. */
  async save() {
    return JSON.parse(await this.page.evaluate(() => localStorage.getItem("keepsake:home/save.json")));
  }

  /** The names and texts of the stored files whose names begin so, in a sub-folder of the player's. */
  storedFiles(start) {
    return this.page.evaluate(async (start) => {
      const answer = (request) =>
        new Promise((resolve, reject) => {
          request.onsuccess = () => resolve(request.result);
          request.onerror = () => reject(request.error);
        });
      const database = await answer(indexedDB.open("keepsake"));
      const store = database.transaction("files").objectStore("files");
      const range = IDBKeyRange.bound(start, `${start}\uffff`);
      const [names, files] = await Promise.all([store.getAllKeys(range), store.getAll(range)].map(answer));
      database.close();
      return names.map((name, index) => ({ name, text: new TextDecoder().decode(files[index].bytes) }));
    }, start);
  }

  /** The text of the latest run's replay, once there is one. */
  async lastReplay() {
    const look = async () => (await this.storedFiles("home/replays/last.replay"))[0];
    return (await until("a replay to be stored", look)).text;
  }

  /** Keeps a screenshot under this name, and gives its pixels. */
  async screenshot(name) {
    const png = await this.page.screenshot({ captureBeyondViewport: false });
    fs.mkdirSync(SCREENSHOTS, { recursive: true });
    fs.writeFileSync(path.join(SCREENSHOTS, `${name.replace(/\W+/g, "-")}.png`), png);
    return PNG.sync.read(Buffer.from(png));
  }
}
