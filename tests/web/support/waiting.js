// Waiting for something to be so, however slow the machine is.

import { setTimeout as sleep } from "node:timers/promises";

/** In milliseconds. Nothing waits for it when all is well. */
export const PATIENCE = 1000 * Number(process.env.KEEPSAKE_TEST_PATIENCE ?? 300);

/** Gives the first thing that `look` finds. */
export async function until(what, look) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    const found = await look();
    if (found) return found;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await sleep(25);
  }
}
