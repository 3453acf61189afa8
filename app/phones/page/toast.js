// A line that shows for a moment.

import { byId } from "./dom.js";

const SHOWN_MS = 6000;
let timer = 0;

/** @param {string} text */
export function toast(text) {
  const line = byId("toast");
  line.textContent = text;
  line.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (line.hidden = true), SHOWN_MS);
}
