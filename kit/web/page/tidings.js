// What the page has to tell the game, in the form of `Tidings` in kit/shell/src/browser.rs.

import { padEvents } from "./pads.js";
import { takeUnsaved } from "./tabs.js";

const waiting = [];
let onAsking;

export function tell(tidings) {
  waiting.push(tidings);
}

/** Calls back once, when the game has begun to run. */
export function whenAsked(callback) {
  onAsking = callback;
}

export function takeTidings() {
  if (onAsking) {
    // Not inside the game's own turn, since it may move the focus.
    setTimeout(onAsking);
    onAsking = undefined;
  }
  const all = [
    ...takeUnsaved().map((changes) => ({ Unsaved: changes })),
    ...waiting.splice(0),
    ...padEvents().map((event) => ({ Pad: event })),
  ];
  return all.length > 0 ? JSON.stringify(all) : undefined;
}
