// Starting a browser that has a new profile and reaches only this machine.

import fs from "node:fs";
import path from "node:path";
import puppeteer from "puppeteer-core";
import { scratch } from "./programs.js";
import { PATIENCE } from "./waiting.js";

function found(program) {
  const folders = process.env.PATH.split(path.delimiter);
  const file = folders.map((folder) => path.resolve(folder, program)).find(fs.existsSync);
  if (!file) throw new Error(`There is no ${program}`);
  return file;
}

const PATIENT = { timeout: PATIENCE, protocolTimeout: PATIENCE, defaultViewport: null };

/** `preferences` are those that its settings would store. */
export function chromium({ flags = [], preferences = {}, downloads = scratch() } = {}) {
  const profile = scratch();
  fs.mkdirSync(path.join(profile, "Default"));
  fs.writeFileSync(path.join(profile, "Default", "Preferences"), JSON.stringify(preferences));
  return puppeteer.launch({
    ...PATIENT,
    executablePath: found(process.env.KEEPSAKE_TEST_CHROMIUM || "chromium"),
    userDataDir: profile,
    downloadBehavior: { policy: "allow", downloadPath: downloads },
    args: [
      ...["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
      ...["--disable-component-update", "--disable-quic", "--no-proxy-server"],
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ...flags,
    ],
  });
}

/** Without a graphics card, Firefox has WebGL only in a window, so `env` names a display. */
export function firefox(env) {
  return puppeteer.launch({
    ...PATIENT,
    browser: "firefox",
    headless: false,
    executablePath: found(process.env.KEEPSAKE_TEST_FIREFOX),
    env: { ...process.env, ...env },
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
}
