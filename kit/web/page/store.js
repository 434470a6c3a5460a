// The player's files.
//
// Those directly in `home`, such as the save, are in localStorage: it writes at once, so a tab can be closed at any moment.
// It is small, so those in folders, such as replays and packs, are in IndexedDB, and are held in memory for reading.
// Anything outside `home` is only held in memory.

import { tell } from "./tidings.js";

const PREFIX = "keepsake:";
const FILES = "files";
/** In milliseconds. */
const RETRY_INTERVAL = 5_000;

/** Each is {bytes, modified}. */
const held = new Map();
/** What IndexedDB has not taken yet: a file, or undefined for one that is removed. */
const unstored = new Map();
let otherTabs;
let database;
let storing = Promise.resolve();
let hasTrouble = false;
let retry;
let latest = 0;

const isSmall = (path) => /^home\/[^/]+$/.test(path);

/** Storage that is blocked throws even when it is only looked at. It then holds nothing. */
export function local(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = (event) => reject(event.target.error);
  });
}

async function connect() {
  const opening = indexedDB.open("keepsake", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
  database = await done(opening);
  database.onclose = () => (database = undefined);
}

function note(path, file) {
  if (file) held.set(path, file);
  else held.delete(path);
}

export async function openStore() {
  try {
    otherTabs = new BroadcastChannel("keepsake");
    otherTabs.onmessage = ({ data }) => note(data.path, data.file);
    await connect();
    const files = database.transaction(FILES).objectStore(FILES);
    const [paths, contents] = await Promise.all([done(files.getAllKeys()), done(files.getAll())]);
    paths.forEach((path, place) => held.has(path) || held.set(path, contents[place]));
  } catch (error) {
    // The player is told when there is something to keep.
    console.info(`IndexedDB cannot be opened: ${error}`);
  }
}

async function store(changes) {
  try {
    if (!database) await connect();
    const transaction = database.transaction(FILES, "readwrite");
    const files = transaction.objectStore(FILES);
    changes.forEach(([path, file]) => (file ? files.put(file, path) : files.delete(path)));
    // A tab that is closing would not get round to it.
    transaction.commit();
    await done(transaction);
    changes.forEach(([path, file]) => unstored.get(path) === file && unstored.delete(path));
    hasTrouble &&= unstored.size > 0;
  } catch (error) {
    const cause = error?.name === "QuotaExceededError" ? "its storage is full" : "its storage is blocked";
    if (!hasTrouble) tell({ Trouble: `This browser cannot keep replays and packs: ${cause}. They last until the tab is closed.` });
    hasTrouble = true;
    clearTimeout(retry);
    // One by one, so that a large pack does not hold back the small ones.
    retry = setTimeout(() => [...unstored].forEach((change) => store([change])), RETRY_INTERVAL);
  }
}

function change(path, file) {
  note(path, file);
  if (!path.startsWith("home/")) return;
  unstored.set(path, file);
  otherTabs?.postMessage({ path, file });
  storing = store([[path, file]]);
}

export function whenStored() {
  return storing;
}

export function read(path) {
  if (!isSmall(path)) return held.get(path)?.bytes;
  const text = local((it) => it.getItem(PREFIX + path));
  return typeof text === "string" ? Uint8Array.from(text, (sign) => sign.charCodeAt(0)) : undefined;
}

/** Gives the name of the error, if there is one. */
export function write(path, bytes) {
  if (!isSmall(path)) {
    latest = Math.max(Date.now(), latest + 1);
    return change(path, { bytes: bytes.slice(), modified: latest });
  }
  try {
    // One character for each byte.
    localStorage.setItem(PREFIX + path, Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  } catch (error) {
    return error.name;
  }
}

export function remove(path) {
  if (isSmall(path)) local((it) => it.removeItem(PREFIX + path));
  else change(path, undefined);
}

/** In milliseconds since 1970, or undefined if there is no such file. localStorage has no times. */
export function modified(path) {
  if (!isSmall(path)) return held.get(path)?.modified;
  return typeof local((it) => it.getItem(PREFIX + path)) === "string" ? 0 : undefined;
}

export function filesUnder(folder) {
  const keys = folder === "home" ? (local(Object.keys) ?? []) : [];
  const small = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...small, ...held.keys()].filter((path) => path.startsWith(`${folder}/`));
}
