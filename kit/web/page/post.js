// Talking to a leaderboard's server, for kit/web/src/post.rs.

import { readAtMost } from "./bodies.js";

let address;

// Without host.json, or offline before it has been kept, the page has no leaderboard of its own.
export async function findServer() {
  try {
    const { leaderboard } = await (await fetch("host.json", { signal: AbortSignal.timeout(10_000) })).json();
    address = leaderboard ? new URL(leaderboard, location.href).href : undefined;
  } catch (error) {
    console.info(`host.json cannot be read: ${error}`);
  }
}

export function server() {
  return address;
}

// Gives [status, bytes], or throws "slow", "long" or "failed". `headers` is a list of pairs.
export async function exchange(method, url, headers, body, milliseconds, mostBytes) {
  const stopper = new AbortController();
  const timer = setTimeout(() => stopper.abort(), milliseconds);
  try {
    const response = await fetch(url, {
      method,
      headers,
      body,
      credentials: "omit",
      cache: "no-store",
      redirect: "manual",
      referrerPolicy: "no-referrer",
      signal: stopper.signal,
    });
    return [response.status, await readAtMost(response.body, mostBytes)];
  } catch (error) {
    throw error instanceof RangeError ? "long" : stopper.signal.aborted ? "slow" : "failed";
  } finally {
    clearTimeout(timer);
  }
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export function randomBytes(count) {
  return crypto.getRandomValues(new Uint8Array(count));
}
