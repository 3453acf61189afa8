// The server draws every screen. This shows them, and sends back what is tapped.

import "./camera.js";
import { byId, on, patch } from "./dom.js";
import { takeAnswers } from "./drafts.js";
import { Link, post } from "./link.js";
import { frameMap } from "./map.js";
import { signal } from "./signal.js";
import { toast } from "./toast.js";

/** @import { Look, Screen } from "./link.js" */

/** A tap this soon after the question has changed was meant for the last one. */
const SETTLING_MS = 300;

const [head, body, foot, tabs, trouble] = [byId("head"), byId("body"), byId("foot"), byId("tabs"), byId("trouble")];
const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
/** What each tab was last looking at. */
const looks = /** @type {Map<string, Look>} */ (new Map());
const link = new Link({ tab: location.search === "?photo" ? "photo" : (sessionStorage.getItem("tab") ?? "now") });
let shown = { tab: "", foot: "", revision: 0 };
let settling = 0;

/** @param {Look} look */
function lookAt(look) {
  looks.set(look.tab, look);
  sessionStorage.setItem("tab", look.tab);
  link.look = look;
}

function settle() {
  foot.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => foot.classList.remove("settling"), SETTLING_MS);
}

/**
 * @param {Screen} screen
 * @param {Look} look
 */
function show(screen, { tab }) {
  if (tab !== shown.tab) body.replaceChildren();
  patch(head, screen.head);
  patch(body, screen.body);
  if (screen.foot !== shown.foot) {
    // Nothing that was typed or tapped for one question carries over to the next.
    foot.replaceChildren();
    patch(foot, screen.foot);
    if (tab === shown.tab) settle();
  }
  shown = { tab, foot: screen.foot, revision: screen.revision };
  document.body.dataset.showing = tab;
  tabs.hidden = !screen.has_tabs;
  for (const button of tabs.querySelectorAll("button")) {
    button.setAttribute("aria-current", String(button.dataset.tab === tab));
  }
  frameMap();
  signal(screen.is_wanted);
}

/**
 * @param {string | null} text
 * @param {boolean} isShutOut
 */
function report(text, isShutOut) {
  [trouble.textContent, trouble.hidden] = [text, text === null];
  if (isShutOut) {
    show({ stamp: "", revision: 0, has_tabs: false, is_wanted: false, head: "", body: "", foot: "" }, link.look);
  }
}

/** @param {unknown} deed */
async function send(deed) {
  sheet.close();
  const reply = await link.tap(deed, shown.revision);
  if (reply.outcome === "refused") toast(reply.reason);
  if (reply.outcome === "sheet") {
    patch(byId("sheet-body"), reply.html);
    sheet.showModal();
  }
}

/** @param {string} role */
async function takeRole(role) {
  const answer = await post("/seat", role);
  if (answer?.ok) lookAt({ tab: "now" });
  else toast(answer?.text ?? "The game did not answer. Try again.");
}

on("click", "data-deed", (deed, button) => {
  if (foot.contains(button)) settle();
  void send(JSON.parse(deed));
});
on("click", "data-look", (look) => lookAt(JSON.parse(look)));
on("click", "data-tab", (tab) => lookAt((tab !== shown.tab && looks.get(tab)) || { tab }));
on("click", "data-role", (role) => void takeRole(role));
on("click", "data-close", () => sheet.close());
on("input", "data-field", (name, field) => {
  if (field instanceof HTMLInputElement) lookAt({ ...link.look, [name]: field.value });
});
takeAnswers((answer) => void send({ answer }));

void link.follow(show, report);
