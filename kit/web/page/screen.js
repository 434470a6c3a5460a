// The canvas: as large as a whole number of the display's pixels allows, and in focus while it can be played.

import { canvas, isCovered, overlay, stop } from "./overlays.js";
import { tell } from "./tidings.js";

export { canvas };

const upright = matchMedia("(orientation: portrait) and (pointer: coarse) and (max-width: 600px)");
let size = [canvas.width, canvas.height];

/** The engine then gets this context. Its own would be multisampled, which the picture cannot be copied to. */
export function hasWebGl2() {
  return Boolean(canvas.getContext("webgl2", { alpha: false, antialias: false }));
}

/** As `Letterbox` in kit/pixel has it, which finds the place of a touch. */
function fit() {
  const density = devicePixelRatio;
  size = [innerWidth, innerHeight].map((length) => Math.round(length * density));
  const scale = Math.max(1, Math.floor(Math.min(size[0] / canvas.width, size[1] / canvas.height)));
  const [width, height] = [canvas.width * scale, canvas.height * scale];
  const [left, top] = [size[0] - width, size[1] - height].map((spare) => Math.floor(spare / 2));
  const css = (...lengths) => lengths.map((length) => `${Math.max(0, length) / density}px`).join(" ");
  canvas.style.width = css(width);
  canvas.style.height = css(height);
  canvas.style.padding = css(top, size[0] - width - left, size[1] - height - top, left);
  overlay("turn").hidden = !upright.matches;
  tendFocus();
}

/** A run pauses when the canvas loses the focus. */
export function tendFocus() {
  if (document.hidden || upright.matches) {
    canvas.blur();
  } else if (!isCovered()) {
    canvas.focus({ preventScroll: true });
  }
}

/** A window that is moved to another display need not change its size. */
function followDensity() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followDensity, { once: true });
  fit();
}

export function tendScreen() {
  addEventListener("resize", fit);
  upright.addEventListener("change", fit);
  addEventListener("focus", tendFocus);
  document.addEventListener("visibilitychange", tendFocus);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextlost", () => {
    canvas.blur();
    stop("The browser has taken the graphics away from the game. Your progress is kept.", { canReload: true });
  });
  if (matchMedia("(pointer: coarse)").matches) tell("Handheld");
  followDensity();
}

export function pageSize() {
  return Float32Array.from(size);
}

export function isFullScreen() {
  return Boolean(document.fullscreenElement);
}

export async function toggleFullScreen() {
  try {
    await (isFullScreen() ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  } catch {
    tell({
      Trouble: document.fullscreenEnabled
        ? "The browser allows full screen only after a key, a click or a tap."
        : "This browser has no full screen here. On a phone, add the page to the home screen.",
    });
  }
  // Only some phones allow it.
  if (isFullScreen()) screen.orientation?.lock?.("landscape").catch(() => {});
}
