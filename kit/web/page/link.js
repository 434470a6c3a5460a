// What the page's address asks for, in the form of `Link` in kit/web/src/link.rs.

import { fetchOther } from "./downloads.js";
import { MOST_BYTES, hold } from "./exchange.js";

let link = "plain";

async function fetchFile(kind, text) {
  const what = kind === "pack" ? "pack" : "replay";
  try {
    const address = new URL(text, location.href);
    if (!/^https?:$/.test(address.protocol)) throw new Error("its address is not a web address");
    const bytes = await fetchOther(address, gather, MOST_BYTES);
    return { [kind]: hold(address.pathname.split("/").pop() || what, bytes) };
  } catch (error) {
    const cause = error instanceof TypeError ? "it cannot be reached, or its site does not share it" : error.message;
    return { broken: `The link's ${what} was not fetched: ${cause}. Reload to try again.` };
  }
}

/** Unlike a `Response`, this passes on why the stream failed. */
async function gather(stream) {
  const chunks = [];
  await stream.pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

export async function followLink() {
  const query = new URLSearchParams(location.search);
  // `drive` plays a replay as the player's own run, so only a browser under a test's control obeys it.
  const kind = ["watch", "race", "pack", navigator.webdriver && "drive"].find((it) => it && query.has(it));
  if (kind) {
    link = await fetchFile(kind, query.get(kind));
  } else if (query.has("mode") || query.has("day")) {
    link = { mode: { name: query.get("mode"), day: query.get("day") } };
  }
}

export function followedLink() {
  return JSON.stringify(link);
}
