// Fetching the code and the parts of the data, with a progress bar. A download that fails waits for the player to try again.

import { TOO_OLD, showDownload, stop } from "./overlays.js";

/** In milliseconds. A download that brings nothing for this long has failed. */
const PATIENCE = 30_000;

/** Those since the bar was last full. */
let batch = [];
let list;
const parts = new Map();
const archives = new Map();

function show() {
  if (batch.every((it) => it.isDone)) batch = [];
  const sum = (key) => batch.reduce((total, it) => total + it[key], 0);
  const failed = batch.filter((it) => it.retry);
  const megabytes = (key) => (sum(key) / 1e6).toFixed(1);
  if (batch.length === 0) return showDownload({});
  showDownload({
    share: Math.min(1, sum("got") / (sum("bytes") || 1)),
    words: failed[0]?.words ?? (sum("bytes") ? `Loading… ${megabytes("got")} of ${megabytes("bytes")} MB` : "Loading…"),
    retry: failed.length > 0 ? () => failed.forEach((it) => it.retry?.()) : null,
  });
}

/** Gives `use` the body as a stream. It fails if that stalls, or is longer than `most` bytes. */
async function attempt(address, use, { most = Infinity, onProgress, onLength }) {
  const abort = new AbortController();
  let timer;
  let got = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => abort.abort(new Error("nothing came")), PATIENCE);
  };
  const count = new TransformStream({
    transform(chunk, onward) {
      got += chunk.length;
      if (got > most) throw new Error(`it is over the limit of ${most >> 20} MiB`);
      wait();
      onProgress?.(got);
      onward.enqueue(chunk);
    },
  });
  try {
    wait();
    const answer = await fetch(address, { signal: abort.signal });
    if (!answer.ok) throw Object.assign(new Error(`the server answered ${answer.status}`), { status: answer.status });
    onLength?.(Number(answer.headers.get("Content-Length")));
    return await use(answer.body.pipeThrough(count));
  } finally {
    clearTimeout(timer);
  }
}

/** A file of this release. It never fails. */
async function download({ file, bytes }, use) {
  const own = { bytes, got: 0 };
  const onProgress = (got) => {
    own.got = Math.min(got, bytes);
    show();
  };
  batch.push(own);
  for (;;) {
    try {
      onProgress(0);
      const result = await attempt(new URL(file, import.meta.url), use, { onProgress });
      own.isDone = true;
      show();
      return result;
    } catch (error) {
      if (error instanceof WebAssembly.CompileError && own.got === bytes) stop(TOO_OLD);
      console.info(`${file} did not come: ${error}`);
      own.words = error.status === 404
        ? "This version of the game is no longer there. Reload the page for the new one."
        : "The download failed. Check your connection, and try again.";
      await new Promise((resolve) => {
        own.retry = resolve;
        ["online", "padpress"].forEach((event) => addEventListener(event, resolve, { once: true }));
        show();
      });
      own.retry = undefined;
    }
  }
}

/** A file from anywhere, which the game can do without. */
export async function fetchOther(address, use, most) {
  const own = { bytes: 0, got: 0 };
  const onProgress = (got) => {
    [own.got, own.bytes] = [got, Math.max(got, own.bytes)];
    show();
  };
  batch.push(own);
  try {
    return await attempt(address, use, { most, onProgress, onLength: (bytes) => (own.bytes = bytes) });
  } finally {
    own.isDone = true;
    show();
  }
}

const unzipped = (stream, type) =>
  new Response(stream.pipeThrough(new DecompressionStream("deflate")), { headers: { "Content-Type": type } });

export async function fetchList() {
  list = await download({ file: "downloads.json", bytes: 0 }, (stream) => new Response(stream).json());
}

export function fetchCode() {
  return download(list.code, (stream) => WebAssembly.compileStreaming(unzipped(stream, "application/wasm")));
}

export function listOfDownloads() {
  return JSON.stringify(list);
}

export function sendFor(part) {
  if (!parts.has(part)) {
    const keep = async (stream) => archives.set(part, new Uint8Array(await unzipped(stream, "application/x-tar").arrayBuffer()));
    parts.set(part, download(list.parts[part], keep));
  }
  return parts.get(part);
}

export function takePart(part) {
  const archive = archives.get(part);
  archives.delete(part);
  return archive;
}
