// The program under test, and phones to point at it. Everything listens on loopback.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";

import { chromium } from "playwright-core";

/** @import { Readable } from "node:stream" */
/** @import { TestContext } from "node:test" */
/** @import { Browser, Page } from "playwright-core" */

export const ROOT = resolve(import.meta.dirname, "../..");
export const PHONE_SIZE = { width: 360, height: 700 };
/** Only a broken test waits this long. */
export const PATIENCE_MS = 120_000;
const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
const BINARY = join(TARGET, "debug/viewscreen");

/** @param {string} name */
export function screenshotPath(name) {
  mkdirSync(join(TARGET, "screenshots"), { recursive: true });
  return /** @type {`${string}.png`} */ (join(TARGET, "screenshots", `${name}.png`));
}

/** @param {string[]} names */
export function findProgram(...names) {
  return execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" }).trim();
}

/**
 * @template T
 * @param {() => T} attempt Throws until it can succeed.
 */
async function eventually(attempt) {
  for (const until = Date.now() + PATIENCE_MS; ; await pause(300)) {
    try {
      return attempt();
    } catch (error) {
      if (Date.now() > until) throw error;
    }
  }
}

/** @param {unknown} stream */
async function firstLine(stream) {
  for await (const line of createInterface({ input: /** @type {Readable} */ (stream) })) return line;
  throw new Error("the program ended without a word");
}

/** A computer with an empty data folder. */
export class Computer {
  /** @type {import("node:child_process").ChildProcess[]} */
  #running = [];
  folder = mkdtempSync(join(tmpdir(), "viewscreen-"));
  /** @type {NodeJS.ProcessEnv} */
  #env = { ...process.env, XDG_DATA_HOME: this.folder, WAYLAND_DISPLAY: undefined };

  /** @param {TestContext} test */
  constructor(test) {
    test.after(async () => {
      while (this.#running.length > 0) await this.stopLatest();
      rmSync(this.folder, { recursive: true });
    });
  }

  /**
   * @param {string} program
   * @param {string[]} args
   */
  #start(program, args) {
    const child = spawn(program, args, { env: this.#env, stdio: ["pipe", "pipe", "ignore"] });
    this.#running.push(child);
    return child;
  }

  /** @param {string[]} args */
  #run([program = "", ...args]) {
    return execFileSync(program, args, { env: this.#env, encoding: "utf8", stdio: "pipe" }).trim();
  }

  async stopLatest() {
    const child = this.#running.pop();
    if (child?.kill()) await once(child, "exit");
  }

  /**
   * @param {string} game
   * @returns {Promise<{ url: string, game: string }>}
   */
  async serve(game) {
    return JSON.parse(await firstLine(this.#start(BINARY, ["serve", game, "--listen", "127.0.0.1:0", "--json"]).stdout));
  }

  /** @param {string} game */
  async openWindow(game) {
    if (this.#running.length === 0) {
      this.#env.DISPLAY = `:${await firstLine(this.#start("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x720x24"]).stdout)}`;
    }
    this.#start(BINARY, [game, "--listen", "127.0.0.1:0"]);
    await eventually(() => this.toWindow("windowfocus"));
  }

  /** @param {string[]} command */
  toWindow(...command) {
    this.#run(["xdotool", "search", "--name", "^Viewscreen$", ...command]);
  }

  /** @param {string} key */
  press(key) {
    this.#run(["xdotool", "key", key]);
  }

  /** @param {string} name */
  screenshot(name) {
    this.#run(["import", "-window", "root", screenshotPath(name)]);
    return screenshotPath(name);
  }

  /** Presses Invite phones, and reads the code off the screen as a phone's camera would. */
  scanInvitation() {
    return eventually(() => {
      this.press("i");
      return this.#run(["zbarimg", "--quiet", "--raw", this.screenshot("window-invitation")]);
    });
  }
}

/**
 * @param {TestContext} test
 * @param {string[]} args
 */
export async function launchChromium(test, args = []) {
  const browser = await chromium.launch({
    executablePath: findProgram("chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync", ...args],
  });
  test.after(() => browser.close());
  return browser;
}

export class Phone {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * One scan and one tap. The test fails if the script throws or breaks the content policy.
   * @param {Browser} browser
   * @param {string} url
   * @param {string} seat
   */
  static async join(browser, url, seat) {
    const context = await browser.newContext({ viewport: PHONE_SIZE, isMobile: true, hasTouch: true, deviceScaleFactor: 2, ignoreHTTPSErrors: true });
    context.setDefaultTimeout(PATIENCE_MS);
    const phone = new Phone(await context.newPage());
    phone.page.on("pageerror", (error) => assert.fail(error));
    phone.page.on("console", (message) => assert.doesNotMatch(message.text(), /Content.Security.Policy/i));
    await phone.page.goto(url);
    await phone.sees("Pick your seat");
    await phone.screenshot("lobby");
    await phone.tap(seat);
    await phone.page.locator("nav").waitFor();
    return phone;
  }

  /**
   * @param {string | RegExp} name What the button's name begins with.
   * @param {string} within
   */
  async tap(name, within = "body") {
    const pattern = typeof name === "string" ? new RegExp(`^${name}\\b`) : name;
    await this.page.locator(within).getByRole("button", { name: pattern }).first().tap();
  }

  /** @param {string} tab */
  async open(tab) {
    await this.tap(tab, "nav");
    await this.page.locator(`body[data-showing=${tab.toLowerCase()}]`).waitFor();
  }

  /** @param {string | RegExp} text */
  async sees(text) {
    await this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** @param {string} name */
  async has(name) {
    await this.page.locator("header").getByRole("img", { name, exact: true }).waitFor();
  }

  /**
   * Also holds that nothing sticks out sideways, and that no button is too small for a thumb.
   * @param {string} name
   */
  async screenshot(name) {
    await this.page.screenshot({ path: screenshotPath(name), animations: "disabled" });
    const faults = await this.page.evaluate(() => {
      const wide = [...document.querySelectorAll("body, header, main, footer")].filter((it) => it.scrollWidth > it.clientWidth);
      const buttons = [...document.querySelectorAll("button, summary")].filter((it) => it.checkVisibility());
      return [...wide, ...buttons.filter((it) => it.getBoundingClientRect().height < 44)].map((it) => it.outerHTML.slice(0, 120));
    });
    assert.deepEqual(faults, []);
  }
}
