// The service worker, with tiny stand-ins for the game's releases.

import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";

const WORKER = fs.readFileSync(new URL("../../kit/web/page/worker.js", import.meta.url), "utf8");
const [OLD, NEW] = ["a", "b"].map((digit) => digit.repeat(16));
const TYPES = { html: "text/html", js: "text/javascript", json: "application/json" };

let browser;
before(async () => {
  const program = process.env.KEEPSAKE_TEST_CHROMIUM || "/usr/bin/chromium";
  const places = program.includes("/") ? [program] : process.env.PATH.split(":").map((it) => `${it}/${program}`);
  browser = await puppeteer.launch({
    executablePath: places.find(fs.existsSync) ?? program,
    args: [
      ...["--disable-gpu", "--disable-component-update", "--no-proxy-server"],
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  });
});
after(() => browser?.close());

/** As `keepsake site` writes it. The page loads only `main.js`. */
function build(release) {
  const own = { "main.js": `window.release = "${release}";`, "one.bin": `one ${release}`, "two.bin": `two ${release}` };
  const sizes = Object.fromEntries(Object.entries(own).map(([name, text]) => [name, text.length]));
  return {
    "index.html": `<link rel="icon" href="data:,"><script src="${release}/main.js"></script>`,
    "worker.js": WORKER.replaceAll("{{release}}", release).replace('"{{files}}"', JSON.stringify(sizes)),
    "host.json": '{"leaderboard": null}',
    ...Object.fromEntries(Object.entries(own).map(([name, text]) => [`${release}/${name}`, text])),
  };
}

/** A host on a port of its own, and so with storage of its own. `fault` may answer in its place. */
async function host(t) {
  const site = { games: { game: build(OLD) }, asked: [], fault: () => false, tabs: [] };
  const server = http.createServer((request, response) => {
    const [, game, ...rest] = request.url.split("?")[0].split("/");
    const name = rest.join("/") || "index.html";
    site.asked.push(name);
    if (site.fault(name, response)) return;
    const body = site.games[game]?.[name];
    const type = TYPES[name.split(".").pop()] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "Content-Type": type, "Cache-Control": "no-store" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  site.unplug = () => (site.fault = (_, response) => response.destroy());
  site.plugIn = () => (site.fault = () => false);
  site.open = async (path = "game/") => {
    const tab = await browser.newPage();
    site.tabs.push(tab);
    await tab.goto(`http://127.0.0.1:${server.address().port}/${path}`);
    return tab;
  };
  /** Opens the game, and waits until all of it is kept. */
  site.visit = async (path) => {
    const tab = await site.open(path);
    await register(tab);
    await until(tab, () => navigator.serviceWorker.controller?.state === "activated");
    return tab;
  };
  site.closeTabs = () => Promise.all(site.tabs.splice(0).map((tab) => tab.close()));
  t.after(async () => {
    await site.closeTabs();
    server.closeAllConnections();
    server.close();
  });
  return site;
}

const register = (tab) => tab.evaluate(async () => void (await navigator.serviceWorker.register("worker.js")));
const until = (tab, isSo) => tab.waitForFunction(isSo, { polling: 50, timeout: 120_000 });
const releaseIn = (tab) => tab.evaluate(() => window.release);
const read = (tab, name) => tab.evaluate((name) => fetch(name).then((it) => it.text(), () => "failed"), name);
const isWaiting = async () => Boolean((await navigator.serviceWorker.getRegistration()).waiting);

/** The paths in every cache. */
const kept = (tab) =>
  tab.evaluate(async () => {
    const lists = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return lists.flat().map((it) => new URL(it.url).pathname);
  });

async function eventually(isSo) {
  for (let tries = 0; !(await isSo()); tries++) {
    assert.ok(tries < 1200, `it never came true: ${isSo}`);
    await new Promise((wake) => setTimeout(wake, 100));
  }
}

test("after one visit all of the game works offline, from any link, and nothing else is kept", async (t) => {
  const site = await host(t);
  site.games.game["run.replay"] = "a run";
  site.games.api = { boards: "a board" };
  const first = await site.visit();
  assert.deepEqual([await read(first, "run.replay"), await read(first, "../api/boards")], ["a run", "a board"]);
  site.games.game["host.json"] = '{"leaderboard": "../"}';
  assert.equal(await read(first, "host.json"), '{"leaderboard": "../"}');

  site.unplug();
  for (const link of ["game/", "game/?mode=maze#top", "game/index.html?day=2026-12-30"]) {
    const tab = await site.open(link);
    assert.equal(await releaseIn(tab), OLD);
    assert.equal(await read(tab, `${OLD}/two.bin`), `two ${OLD}`);
    assert.equal(await read(tab, "host.json"), '{"leaderboard": "../"}');
  }
  assert.deepEqual([await read(first, "run.replay"), await read(first, "../api/boards")], ["failed", "failed"]);
});

test("a new release is taken at once, and the old one stays until its tabs have closed", async (t) => {
  const site = await host(t);
  site.games.other = build(OLD);
  await site.visit("other/");
  const old = await site.visit();
  site.games.game = build(NEW);
  const next = await site.open();
  assert.equal(await releaseIn(next), NEW);
  await until(next, isWaiting);

  site.unplug();
  assert.equal(await read(old, `${OLD}/one.bin`), `one ${OLD}`);
  const offline = await site.open();
  assert.equal(await releaseIn(offline), NEW);
  assert.equal(await read(offline, `${NEW}/one.bin`), `one ${NEW}`);

  await site.closeTabs();
  const other = await site.open("other/");
  await eventually(async () => !(await kept(other)).some((it) => it.startsWith(`/game/${OLD}`)));
  assert.equal(await read(other, `${OLD}/one.bin`), `one ${OLD}`);
  assert.equal(await releaseIn(await site.open()), NEW);
});

test("a bad download is not kept, the old release serves meanwhile, and it is tried again", async (t) => {
  const site = await host(t);
  await site.visit();
  site.games.game = build(NEW);
  const whole = `two ${NEW}`;
  const faults = {
    [`${NEW}/main.js`]: [() => false, (response) => response.writeHead(503).end(site.games.game[`${NEW}/main.js`])],
    [`${NEW}/one.bin`]: [(response) => response.writeHead(200).end("<p>Sign in to this network</p>")],
    [`${NEW}/two.bin`]: [
      (response) => response.writeHead(200, { "Content-Length": whole.length }).write("two", () => response.destroy()) || true,
    ],
  };
  const tries = (name) => site.asked.filter((it) => it === `${NEW}/${name}`).length;
  let held;
  site.fault = (name, response) => {
    if (name === `${NEW}/two.bin` && tries("two.bin") === 2) return (held = response);
    return faults[name]?.shift()?.(response);
  };
  const next = await site.open();
  await eventually(() => held);

  site.unplug();
  assert.equal(await releaseIn(await site.open()), OLD);
  site.plugIn();
  held.end(whole);
  await until(next, isWaiting);

  site.unplug();
  const tab = await site.open();
  assert.equal(await releaseIn(tab), NEW);
  assert.deepEqual([await read(tab, `${NEW}/one.bin`), await read(tab, `${NEW}/two.bin`)], [`one ${NEW}`, whole]);
  assert.deepEqual(["main.js", "one.bin", "two.bin"].map(tries), [3, 2, 2]);
});

test("a host that hangs or fails does not hold the page, and an emptied cache fills again", async (t) => {
  const site = await host(t);
  const first = await site.visit();
  await first.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await site.open();
  await eventually(async () => (await kept(first)).includes("/game/index.html"));

  site.fault = (_, response) => response.writeHead(502).end("Bad gateway");
  const tab = await site.open();
  assert.equal(await releaseIn(tab), OLD);
  assert.equal(await read(tab, "host.json"), '{"leaderboard": null}');
  site.fault = () => true;
  assert.equal(await releaseIn(await site.open()), OLD);
});
