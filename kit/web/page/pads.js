// Gamepads, as the events of kit/core/src/seating/pads.rs. A browser tells only how they stand.

// In the order of the standard mapping.
const BUTTONS = [
  "South", "East", "West", "North", "LeftShoulder", "Shoulder", "LeftTrigger", "Trigger",
  "Select", "Start", null, null, "Up", "Down", "Left", "Right",
];
const AXES = [["StickX", 1], ["StickY", -1]];

const known = new Map();

function connected() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad?.connected);
  } catch {
    // A frame may be denied them.
    return [];
  }
}

/** What has changed since this was last asked. */
export function padEvents() {
  const pads = connected();
  const events = [];
  for (const index of known.keys()) {
    if (!pads.some((pad) => pad.index === index)) {
      known.delete(index);
      events.push([index, "Disconnected"]);
    }
  }
  for (const pad of pads) {
    if (!known.has(pad.index)) {
      known.set(pad.index, {});
      events.push([pad.index, "Connected"]);
    }
    const before = known.get(pad.index);
    BUTTONS.forEach((name, place) => {
      const isDown = Boolean(pad.buttons[place]?.pressed);
      if (name && isDown !== Boolean(before[name])) {
        before[name] = isDown;
        events.push([pad.index, isDown ? { Pressed: name } : { Released: name }]);
        dispatchEvent(new Event("padpress"));
      }
    });
    AXES.forEach(([name, sign], place) => {
      const tilt = sign * (pad.axes[place] ?? 0);
      if (tilt !== (before[name] ?? 0)) {
        before[name] = tilt;
        events.push([pad.index, { [name]: tilt }]);
      }
    });
  }
  return events;
}
