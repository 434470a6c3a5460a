// A plain host of static files, which has the site at a sub-path and sends no special headers.

import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import zlib from "node:zlib";
import { siteFolder } from "./programs.js";

const SUB_PATH = "/someone/keepsake/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".png": "image/png",
};

function send(response, name, contents) {
  response.setHeader("Content-Type", TYPES[path.extname(name)] ?? "application/octet-stream");
  response.end(contents);
}

/** The release's folder, its module, and the parts of `data/`, each with its `file` within the site. */
export function downloads() {
  const listIn = (folder) => path.join(siteFolder(), folder, "downloads.json");
  const release = fs.readdirSync(siteFolder()).find((name) => fs.existsSync(listIn(name)));
  const { code, parts } = JSON.parse(fs.readFileSync(listIn(release)));
  const placed = (download) => ({ ...download, file: `${release}/${download.file}` });
  return { release, code: placed(code), parts: parts.map(placed) };
}

/** The gzipped bytes of the code, of all that comes before the title, and of the whole site. */
export function sizes() {
  const { code, parts } = downloads();
  const packed = new Set([code, ...parts].map((download) => download.file));
  const isLoose = (file) => !packed.has(file) && fs.statSync(path.join(siteFolder(), file)).isFile();
  const loose = fs.readdirSync(siteFolder(), { recursive: true }).filter(isLoose);
  const gzipped = (file) => zlib.gzipSync(fs.readFileSync(path.join(siteFolder(), file))).length;
  const sum = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
  const withoutData = code.bytes + sum(loose.map(gzipped));
  return {
    code: code.bytes + sum(loose.filter((file) => file.endsWith(".js")).map(gzipped)),
    first: withoutData + parts[0].bytes,
    all: withoutData + sum(parts.map((part) => part.bytes)),
  };
}

export class Host {
  /** The files that were asked for, in order, by their names within the site. */
  asked = [];
  /** By a file's name, what answers for it in place of the site. */
  answers = new Map();
  #server = http.createServer((request, response) => this.#answer(request, response));

  static async start() {
    const host = new Host();
    await once(host.#server.listen(0, "127.0.0.1"), "listening");
    host.url = `http://127.0.0.1:${host.#server.address().port}${SUB_PATH}`;
    return host;
  }

  /** Puts another file beside the page. */
  add(name, contents) {
    this.answers.set(name, (response) => send(response, name, contents));
  }

  /** Stalls in the middle of a file. Gives the way to drop the line, then and on each later try. */
  sendHalfOf(name) {
    const contents = fs.readFileSync(path.join(siteFolder(), name));
    let breakOff;
    const broken = new Promise((resolve) => (breakOff = resolve));
    this.answers.set(name, (response) => {
      response.setHeader("Content-Length", contents.length);
      response.write(contents.subarray(0, contents.length >> 1), () => broken.then(() => response.destroy()));
    });
    return breakOff;
  }

  /** Keeps the service worker from arriving, so that every request is the page's own. */
  withholdWorker() {
    this.answers.set("worker.js", () => {});
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  #answer(request, response) {
    const { pathname } = new URL(request.url, this.url);
    if (!pathname.startsWith(SUB_PATH)) return response.writeHead(404).end();
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    this.asked.push(name);
    if (this.answers.has(name)) return this.answers.get(name)(response);
    fs.readFile(path.join(siteFolder(), name), (error, contents) => {
      if (error) return response.writeHead(404).end();
      send(response, name, contents);
    });
  }
}
