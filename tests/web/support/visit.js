// A test with a browser and a host of its own, which fails if anything is wrong in the console.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { chromium } from "./browsers.js";
import { Host } from "./host.js";
import { scratch } from "./programs.js";
import { PICTURE, Tab } from "./tab.js";
import { until } from "./waiting.js";

export const PHONE = { width: 568, height: 320, isMobile: true, hasTouch: true, isLandscape: true };

export class Visit {
  tabs = [];
  #endings = [];

  /** Gives what `body` does, unless a tab has a fault. `launch` starts another browser. */
  static async make(name, { launch = chromium, viewport = PICTURE, ...settings }, body) {
    const visit = Object.assign(new Visit(), { viewport, downloads: scratch() });
    try {
      visit.host = visit.keep(await Host.start());
      visit.browser = await launch({ ...settings, downloads: visit.downloads });
      const outcome = await body(visit);
      assert.deepEqual(visit.tabs.flatMap((tab) => tab.faults()), [], "the console has faults");
      return outcome;
    } catch (error) {
      const last = visit.tabs.at(-1);
      await last?.screenshot(`failed ${name}`).catch(() => {});
      const account = [error.message, ...visit.tabs.flatMap((tab) => tab.faults())];
      account.push("The log ends:", ...(last?.lines.filter((line) => /^(?!Native)[A-Z][a-z ]+:/.test(line)).slice(-15) ?? []));
      throw new Error(account.join("\n"), { cause: error });
    } finally {
      await visit.browser?.close();
      for (const ending of visit.#endings) await ending.stop();
    }
  }

  /** Has something stopped after the browser has closed. */
  keep(running) {
    this.#endings.push(running);
    return running;
  }

  /** An empty one. */
  async newTab() {
    const tab = new Tab(await this.browser.newPage());
    this.tabs.push(tab);
    await tab.page.setViewport(this.viewport);
    return tab;
  }

  /** A new tab at a link, such as `?mode=re`. */
  async open(link) {
    const tab = await this.newTab();
    await tab.goTo(this.host.url + link);
    return tab;
  }

  async title() {
    const tab = await this.open("");
    await tab.atTheTitle();
    return tab;
  }

  /** The file, once the browser has finished saving one with such a name. */
  async downloaded(pattern) {
    const look = () => fs.readdirSync(this.downloads).find((name) => pattern.test(name));
    return path.join(this.downloads, await until(`a download like ${pattern}`, look));
  }
}

/** Takes a name, any settings of `Visit.make`, and the test. */
export function visiting(name, ...rest) {
  const [body, { skip, ...settings } = {}] = rest.reverse();
  test(name, { skip }, () => Visit.make(name, settings, body));
}
