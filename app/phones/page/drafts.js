// Answers that take more than one touch: dice, typed words, and a pick from a long list.

import { byId, on } from "./dom.js";

/** @param {string} text */
const loose = (text) => text.normalize("NFD").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();

/** @param {(answer: unknown) => void} send */
export function takeAnswers(send) {
  on("click", "data-face", (face, button) => {
    const output = byId("foot").querySelector("[data-faces]");
    if (!output) return;
    const before = output.textContent.match(/\d/g) ?? [];
    const faces = face ? [...before, face] : before.slice(0, -1);
    const isWhole = faces.length >= Number(button.parentElement?.dataset.dice);
    output.textContent = isWhole ? "" : faces.join(" ");
    if (isWhole) send({ dice: faces.map(Number) });
  });

  on("submit", "data-answer", (kind, form) => {
    const typed = form.querySelector("input")?.value ?? "";
    send({ [kind]: kind === "number" ? Number(typed) : typed });
  });

  on("input", "data-filter", (_, field) => {
    const typed = field instanceof HTMLInputElement ? loose(field.value) : "";
    for (const option of byId("foot").querySelectorAll("[data-filtered] > button")) {
      option.toggleAttribute("hidden", !loose(option.textContent).includes(typed));
    }
  });
}
