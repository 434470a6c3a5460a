// A browser lets sound start only after a press, and a hidden tab should be silent.

const contexts = [];

function settle() {
  for (const context of contexts) {
    if (document.hidden) {
      context.suspend();
    } else if (context.state !== "running" && navigator.userActivation?.hasBeenActive !== false) {
      context.resume();
    }
  }
}

/** Before the engine starts. That makes a context of its own, and gives no way to reach it. */
export function tendSound() {
  if (!window.AudioContext) return;
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      contexts.push(this);
    }
  };
  for (const event of ["pointerup", "touchend", "keydown", "padpress", "visibilitychange"]) {
    addEventListener(event, settle, true);
  }
}

export function silence() {
  contexts.splice(0).forEach((context) => context.close());
}
