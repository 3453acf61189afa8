import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Computer, Phone, launchChromium } from "./rig.js";

test("three phones and a window play a round with a secret bid, a trade and a battle with a Retreat", async (t) => {
  const [browser, computer] = [await launchChromium(t), new Computer(t)];
  await computer.openWindow(join(import.meta.dirname, "round.toml"));
  const url = await computer.scanInvitation();
  const federation = await Phone.join(browser, url, "Federation");
  const klingons = await Phone.join(browser, url, "Klingons");
  const romulans = await Phone.join(browser, url, "Romulans");
  const everyone = [klingons, federation, romulans];
  assert.equal(new URL(klingons.page.url()).hash, "");
  computer.screenshot("window-seated");
  computer.press("Escape");

  await t.test("the bids are sealed, and shown together", async () => {
    await romulans.tap("Settle Turn Order");
    await klingons.page.locator("body.wanted").waitFor();
    await klingons.screenshot("bid");
    await klingons.tap("3", "footer");
    await romulans.tap("1", "footer");
    await klingons.sees(/Waiting for the Federation\s+Yours is sealed/);
    await klingons.screenshot("bid-sealed");
    await klingons.has("Production 7");
    computer.screenshot("window-sealed");
    await federation.tap("2", "footer");
    for (const phone of everyone) await phone.sees("Sealed bids. Federation: 2. Klingons: 3. Romulans: 1.");
    await federation.sees("How much of your bid of 2 is Production?");
    await federation.tap("2", "footer");
    await klingons.has("Production 4");
  });

  await t.test("each takes a Turn Order card that only they see", async () => {
    for (const phone of everyone) {
      await phone.sees("Which Turn Order card do you take?");
      if (phone === klingons) await romulans.sees(/Waiting for the Klingons\s+A secret question/);
      await phone.tap(/^\d+$/, "footer");
    }
    await klingons.sees("Your turn");
    await romulans.open("Console");
    await romulans.page.getByText("My secrets").tap();
    await romulans.sees("Turn Order card");
    await romulans.screenshot("console");
  });

  await t.test("a Trade Agreement is offered and accepted, with the window hidden", async () => {
    computer.toWindow("windowunmap");
    await klingons.open("Console");
    await klingons.page.getByText("Trade with the Romulans").tap();
    await klingons.screenshot("trade");
    await klingons.tap("Give the Romulans Trade Agreement 2");
    await romulans.sees("Accept Trade Agreement 2");
    await romulans.screenshot("trade-offered");
    await romulans.tap("Yes");
    await romulans.sees("From the Klingons");
    computer.toWindow("windowmap", "--sync", "windowfocus");
  });

  await t.test("a waiting player asks a rule and works out a battle", async () => {
    await federation.open("Ask");
    await federation.page.getByLabel("Your question").pressSequentially("can I retreat into warp");
    await federation.sees("Rule 9.3.1");
    await federation.screenshot("ask");
    await federation.page.getByLabel("Your question").clear();
    await federation.tap("Battle and odds");
    await federation.tap("Cube", "[aria-label=Defender]");
    await federation.sees("Borg win");
    await federation.screenshot("calculator");
    await federation.open("Now");
  });

  await t.test("the Klingons build and attack, and the Federation Retreats", async () => {
    await klingons.open("Now");
    await klingons.screenshot("turn");
    await klingons.tap("Kronos");
    await klingons.tap("Build 1 Ship");
    await klingons.has("Production 3");
    await klingons.screenshot("build");
    await klingons.tap("Finish building", "footer");
    await klingons.sees("Your turn Command");
    await klingons.tap("Klingons: 8 Ships at Risa");
    await klingons.sees(/Battle at Risa|Attack .*Risa/);
    await klingons.screenshot("orders");
    await klingons.page.locator("main .attack").first().tap();
    await klingons.sees(/Retreat/);
    await klingons.screenshot("battle");
    computer.screenshot("window-battle");
    await federation.page.locator("body.wanted").waitFor();
    await federation.screenshot("retreat");
    await federation.page.locator("footer .pill").nth(1).tap();
    await romulans.open("Now");
    await romulans.sees(/Federation: move/);
    await romulans.screenshot("story");
    await klingons.sees(/Tactical Manoeuvre\?/);
    await klingons.page.locator("footer .pill").first().tap();
  });

  await t.test("the round ends, with the window taking a turn for a phone", async () => {
    await klingons.tap("End the turn");
    await federation.open("Console");
    await federation.tap("Ascend");
    await federation.has("Ascendancy 2");
    await federation.tap("End the turn");
    await romulans.sees("Your turn Building");
    for (const next of ["Your turn Command", "Recharge", "ROUND 4"]) {
      computer.press("space");
      await romulans.page.locator("header").getByText(next).waitFor();
    }
    await federation.open("Table");
    await federation.sees(/Klingons: .*\(phone of the Klingons\)/);
    await federation.screenshot("table");
  });

  await t.test("a reload, lost Wi-Fi and a restart all come back to the same seat", async () => {
    await federation.page.reload();
    await federation.has("Ascendancy 2");
    await federation.open("Console");
    await federation.page.context().setOffline(true);
    await federation.tap("More Ascendancy");
    await federation.page.context().setOffline(false);
    await federation.has("Ascendancy 3");

    await computer.stopLatest();
    await federation.sees("Out of touch");
    await federation.screenshot("out-of-touch");
    const games = join(computer.folder, "viewscreen/games");
    await computer.openWindow(join(games, readdirSync(games).find((it) => it.endsWith(".viewscreen")) ?? ""));
    await federation.page.locator("#trouble").waitFor({ state: "hidden" });
    await federation.tap("More Ascendancy");
    await federation.has("Ascendancy 4");
  });
});
