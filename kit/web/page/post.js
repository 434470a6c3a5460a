// Talking to a leaderboard's server, for kit/web/src/post.rs.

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
    return [response.status, await read(response.body, mostBytes)];
  } catch (error) {
    throw error === "long" ? error : stopper.signal.aborted ? "slow" : "failed";
  } finally {
    clearTimeout(timer);
  }
}

async function read(stream, mostBytes) {
  const reader = stream?.getReader();
  const parts = [];
  let length = 0;
  while (reader) {
    const { done, value } = await reader.read();
    if (done) break;
    parts.push(value);
    length += value.length;
    if (length > mostBytes) {
      await reader.cancel();
      throw "long";
    }
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export function randomBytes(count) {
  return crypto.getRandomValues(new Uint8Array(count));
}
