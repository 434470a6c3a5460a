// What is tested, and the programs that run beside the browser.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { until } from "./waiting.js";

export const PROJECT = fileURLToPath(new URL("../../..", import.meta.url));

function named(variable) {
  if (!process.env[variable]) throw new Error(`${variable} is not set. Run ./dev test web.`);
  return path.resolve(PROJECT, process.env[variable]);
}

export const siteFolder = () => named("KEEPSAKE_TEST_SITE");
export const gameProgram = () => named("KEEPSAKE_TEST_GAME");
export const serverProgram = () => named("KEEPSAKE_TEST_SERVER");

const SCRATCH = fs.mkdtempSync(path.join(os.tmpdir(), "keepsake-web-"));
process.on("exit", () => fs.rmSync(SCRATCH, { recursive: true, force: true, maxRetries: 5 }));

/** A new folder, which goes when the tests end. */
export const scratch = () => fs.mkdtempSync(path.join(SCRATCH, "part-"));

export function scratchFile(name, contents) {
  const file = path.join(scratch(), name);
  fs.writeFileSync(file, contents);
  return file;
}

/** Runs a command of the desktop program and gives its JSON. It throws unless that exits with 0. */
export async function keepsake(words, env = {}) {
  const options = { cwd: PROJECT, env: { ...process.env, KEEPSAKE_HOME: scratch(), ...env } };
  const { stdout } = await promisify(execFile)(gameProgram(), [...words, "--json"], options).catch(
    (error) => Promise.reject(new Error(error.message + error.stdout)),
  );
  return JSON.parse(stdout);
}

/** Starts a program that goes on until `stop`, and waits for it to print `pattern`. */
export async function start(program, words, pattern, env = {}) {
  const child = spawn(program, words, { cwd: PROJECT, env: { ...process.env, ...env } });
  let [said, hasEnded] = ["", false];
  const ended = once(child, "close")
    .catch((error) => (said += error))
    .then(() => (hasEnded = true));
  for (const output of [child.stdout, child.stderr]) output.on("data", (text) => (said += text));
  const stop = () => (child.kill(), ended);
  try {
    const match = await until(`${program} to start`, () => {
      if (hasEnded) throw new Error(`${program} ended: ${said}`);
      return said.match(pattern);
    });
    return { match, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** A virtual display, with the variables that put a program on it under software OpenGL. */
export async function display() {
  const words = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1600x900x24"];
  const { match, stop } = await start("Xvfb", words, /^(\d+)\n/m);
  const env = {
    DISPLAY: `:${match[1]}`,
    WAYLAND_DISPLAY: "",
    LIBGL_ALWAYS_SOFTWARE: "1",
    WINIT_X11_SCALE_FACTOR: "1",
    ALSA_CONFIG_PATH: "/dev/null",
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${scratch()}/bus`,
  };
  return { env, stop };
}

/** The leaderboard's server with the site at /play/, its calendar starting at `time`. */
export async function leaderboard({ time, database = path.join(scratch(), "board.sqlite"), more = [] }) {
  const words = [
    ...["--listen", "127.0.0.1:0", "--database", database, "--web", siteFolder()],
    ...["--keepsake", gameProgram(), "--project", PROJECT],
    ...["--pretend-time", String(Date.parse(time) / 1000)],
    // The tests ask again and again how things stand.
    ...["--requests-per-minute", "100000", ...more],
  ];
  const { match, stop } = await start(serverProgram(), words, /Listening on (\S+)\n/);
  return { url: match[1], database, stop };
}
