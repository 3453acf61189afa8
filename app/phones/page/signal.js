// Telling a player that the table is waiting for them: a glow, a buzz where phones can, and a chime.

import { on } from "./dom.js";

const CHIME_HZ = [660, 880];
const NOTE_SECONDS = 0.16;

/** @type {AudioContext | undefined} */
let audio;
let wasWanted = false;
let touchedAt = -Infinity;

const hasSound = () => localStorage.getItem("sound") !== "off";

// Browsers let a page make sound only once it has been touched.
addEventListener("click", () => {
  touchedAt = performance.now();
  audio ??= new AudioContext();
  void audio.resume();
});

on("click", "data-sound", () => {
  localStorage.setItem("sound", hasSound() ? "off" : "on");
  signal(wasWanted);
});

/** @param {boolean} isWanted */
export function signal(isWanted) {
  // A player whose own tap has led to this is looking already.
  if (isWanted && !wasWanted && audio && performance.now() - touchedAt > 1500) {
    if ("vibrate" in navigator) navigator.vibrate([120, 80, 120]);
    if (hasSound()) chime(audio);
  }
  wasWanted = isWanted;
  document.body.classList.toggle("wanted", isWanted);
  document.title = isWanted ? "You are wanted · Viewscreen" : "Viewscreen";
  const button = document.querySelector("[data-sound]");
  if (button) button.textContent = `Chime when I am wanted: ${hasSound() ? "on" : "off"}`;
}

/** @param {AudioContext} context */
function chime(context) {
  CHIME_HZ.forEach((frequency, index) => {
    const at = context.currentTime + index * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + 2 * NOTE_SECONDS);
    note.connect(volume).connect(context.destination);
    note.start(at);
    note.stop(at + 2 * NOTE_SECONDS);
  });
}
