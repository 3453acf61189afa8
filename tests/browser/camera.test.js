import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Computer, Phone, ROOT, launchChromium } from "./rig.js";

const BARE = join(import.meta.dirname, "bare.toml");
const traced = (/** @type {string} */ name) => join(ROOT, "tests/fixtures/traced", name);
/** @type {{ discs: { name: string }[], lanes: unknown[] }} */
const TRUTH = JSON.parse(readFileSync(traced("overhead-matte.json"), "utf8"));

/** @param {Phone} phone */
async function assertHasMap(phone) {
  await phone.open("Map");
  await phone.page.locator(".disc").nth(TRUTH.discs.length - 1).waitFor();
  const names = await phone.page.locator(".disc .name").allTextContents();
  assert.deepEqual(names.sort(), TRUTH.discs.map((it) => it.name).sort());
  assert.ok((await phone.page.locator(".lane").count()) >= TRUTH.lanes.length);
  await phone.page.locator(".piece").nth(5).waitFor();
}

test("a traced photo from the page brings in the map and the pieces, and a steep one gets advice", async (t) => {
  const [browser, computer] = [await launchChromium(t), new Computer(t)];
  const phone = await Phone.join(browser, (await computer.serve(BARE)).url, "Klingons");
  await phone.open("Photo");
  await phone.screenshot("photo");
  await phone.page.getByLabel("Take a photo").setInputFiles(traced("overhead-matte.jpg"));
  await phone.sees(`Discs ${TRUTH.discs.length}`);
  await assertHasMap(phone);
  await phone.screenshot("map");

  await phone.open("Photo");
  await phone.page.getByLabel("Choose a photo").setInputFiles(traced("laptop-60.jpg"));
  await phone.sees("from straight down");
  await phone.screenshot("photo-steep");
});

test("a browser's camera brings in the map over HTTPS, under a certificate that is kept", async (t) => {
  const computer = new Computer(t);
  const frames = join(computer.folder, "table.mjpeg");
  copyFileSync(traced("overhead-matte.jpg"), frames);
  const fake = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream", `--use-file-for-fake-video-capture=${frames}`];
  const [browser, { url, game }] = [await launchChromium(t, fake), await computer.serve(BARE)];
  const [stand, player] = [await Phone.join(browser, url, "Just watch"), await Phone.join(browser, url, "Klingons")];
  await stand.open("Photo");
  const secure = stand.page.waitForResponse(/^https:.*\?photo$/);
  await stand.tap("Be the live camera");
  const certificate = await (await secure).securityDetails();
  await stand.page.waitForURL(/^https:/);
  await stand.tap("Be the live camera");
  await stand.sees(`Discs ${TRUTH.discs.length}`);
  await assertHasMap(player);
  await stand.screenshot("live");
  await stand.tap("Stop the live camera");

  await computer.stopLatest();
  await computer.serve(game);
  assert.deepEqual(await (await stand.page.reload())?.securityDetails(), certificate);
});
