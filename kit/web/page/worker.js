// The service worker, which lets the game start with no network.
//
// A release's files lie in a folder that is named by their hash, and its page names no others. So
// releases share one cache and cannot mix. The page goes in last, which switches to a new release
// only once all of it is there. The browser holds a new worker back until every tab of the old one
// has closed, and only then are the old files dropped.

// `keepsake site` fills these in. FILES has the size of each of the release's files, by name.
const RELEASE = "{{release}}";
const FILES = "{{files}}";

const HOME = self.registration.scope;
const PAGE = HOME + "index.html";
const HOST = HOME + "host.json";
// One origin may have several games.
const CACHE = "keepsake " + HOME;

// How long the network may take when there is a copy to use instead, in milliseconds.
const PATIENCE = 3000;
// The waits between tries at a file. After the last, the next visit goes on from there.
const PAUSES = [1000, 3000, 10000, 30000];

const sleep = (time) => new Promise((wake) => setTimeout(wake, time));
const addressOf = (name) => `${HOME}${RELEASE}/${name.split("/").map(encodeURIComponent).join("/")}`;
const releaseOf = (address) =>
  address.startsWith(HOME) ? /^([0-9a-f]{16})\//.exec(address.slice(HOME.length))?.[1] : undefined;

// With storage blocked or broken, the game still works online.
const kept = (address) => caches.match(address, { cacheName: CACHE }).catch(() => undefined);

async function put(address, body, type) {
  const headers = { "Content-Type": type ?? "application/octet-stream", "Content-Length": body.size };
  await (await caches.open(CACHE)).put(address, new Response(body, { headers }));
}

// Keeps a file if `isRight` takes it for the one that is meant, since a host may answer with any page.
async function download(address, cache, isRight) {
  const response = await fetch(address, { cache });
  const body = await response.blob();
  if (!response.ok || !(await isRight(body))) {
    throw new Error(`${address} did not arrive (${response.status})`);
  }
  await put(address, body, response.headers.get("Content-Type"));
}

async function persist(address, cache, isRight) {
  for (const pause of PAUSES) {
    try {
      return await download(address, cache, isRight);
    } catch (error) {
      if (error.name === "QuotaExceededError") throw error;
      // The browser's own cache may hold the bad answer.
      cache = "reload";
      await sleep(pause);
    }
  }
  await download(address, cache, isRight);
}

const isOurPage = async (body) => (await body.text()).includes(RELEASE);

async function isJson(body) {
  try {
    return typeof JSON.parse(await body.text()) === "object";
  } catch {
    return false;
  }
}

// One file at a time, which leaves the network to whatever the player is waiting for.
async function keepRelease() {
  for (const [name, size] of Object.entries(FILES)) {
    if (!(await kept(addressOf(name)))) {
      // The page has just fetched some of them, and they never change.
      await persist(addressOf(name), "force-cache", (body) => body.size === size);
    }
  }
  if (!(await kept(HOST))) await download(HOST, "no-cache", isJson).catch(() => {});
  const page = await kept(PAGE);
  if (!page || !(await isOurPage(page))) await persist(PAGE, "no-cache", isOurPage);
}

async function dropOtherReleases() {
  const cache = await caches.open(CACHE);
  const page = (await (await kept(PAGE))?.text()) ?? "";
  for (const { url } of await cache.keys()) {
    // A still newer worker needs its files, and will drop the rest in its turn.
    if (self.registration.installing || self.registration.waiting) return;
    const release = releaseOf(url);
    if (release && release !== RELEASE && !page.includes(release)) await cache.delete(url);
  }
}

// The network's answer, unless that fails or is slow and there is a copy. `use` is given a good one.
async function networkFirst(event, address, use) {
  const fresh = (async () => {
    const response = await fetch(event.request, { cache: "no-cache" });
    const body = await response.clone().blob();
    return { response, body };
  })();
  event.waitUntil(fresh.then(({ response, body }) => response.ok && use(body)).catch(() => {}));
  const copy = await kept(address);
  if (!copy) return (await fresh).response;
  const answer = await Promise.race([fresh.catch(() => {}), sleep(PATIENCE)]);
  return answer && answer.response.status < 500 ? answer.response : copy;
}

// Any other page of the origin can empty the cache.
async function mend(page) {
  if (await isOurPage(page)) await keepRelease();
}

async function keepHost(body) {
  if (await isJson(body)) await put(HOST, body, "application/json");
}

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));

self.addEventListener("activate", (event) =>
  event.waitUntil(Promise.all([self.clients.claim(), dropOtherReleases()])),
);

self.addEventListener("fetch", (event) => {
  const { method, url, mode } = event.request;
  const address = url.split(/[?#]/)[0];
  if (method !== "GET") return;
  if (mode === "navigate" && (address === HOME || address === PAGE)) {
    event.respondWith(networkFirst(event, PAGE, mend));
  } else if (address === HOST) {
    event.respondWith(networkFirst(event, HOST, keepHost));
  } else if (releaseOf(address)) {
    event.respondWith(kept(address).then((copy) => copy ?? fetch(event.request)));
  }
});
