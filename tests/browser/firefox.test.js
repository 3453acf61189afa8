import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { Computer, PATIENCE_MS, PHONE_SIZE, findProgram, screenshotPath } from "./rig.js";

test("in Firefox, a player joins and uses the console", async (t) => {
  const executablePath = findProgram("firefox-esr", "firefox");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, defaultViewport: PHONE_SIZE, timeout: PATIENCE_MS });
  t.after(() => browser.close());
  const [page, { url }] = [await browser.newPage(), await new Computer(t).serve(join(import.meta.dirname, "round.toml"))];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => assert.fail(String(error)));

  await page.goto(url);
  await page.locator("button ::-p-text(Klingons)").click();
  await page.locator("nav:not([hidden]) [data-tab=console]").click();
  await page.locator("[aria-label='More Research']").click();
  await page.waitForSelector("header [aria-label='Research 1']");
  await page.reload();
  await page.locator("[aria-label='Less Production']").click();
  await page.waitForSelector("header [aria-label='Production 6']");
  await page.screenshot({ path: screenshotPath("firefox-console") });
  await page.locator("[data-tab=map]").click();
  await page.locator(".disc[aria-label=Kronos]").click();
  await page.waitForSelector("::-p-text(Controlled by the Klingons)");
  await page.screenshot({ path: screenshotPath("firefox-map") });
});
