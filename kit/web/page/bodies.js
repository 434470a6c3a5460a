// Reading what a server sends, which may have no end.

/** Throws a RangeError past `most` bytes. Unlike a `Response`, it passes on why a stream has failed. */
export async function readAtMost(stream, most) {
  const chunks = [];
  let length = 0;
  const write = (chunk) => {
    length += chunk.length;
    if (length > most) throw new RangeError(`it is over the limit of ${most >> 20} MiB`);
    chunks.push(chunk);
  };
  await stream?.pipeTo(new WritableStream({ write }));
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
