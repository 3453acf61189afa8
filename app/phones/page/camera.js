// Sending a photo of the table, or frames from a phone on a stand.

import { on } from "./dom.js";
import { pause, post } from "./link.js";
import { toast } from "./toast.js";

/** More than the markers need, and within the size of canvas that iOS allows. */
const MOST_SIDE_PX = 4032;
const UPLOAD_MS = 60_000;
const FRAME_MS = 250;
/** Browsers also trust loopback, but going by the scheme sends every device the same way. */
const SECURE = location.protocol === "https:";

/** @type {MediaStream | null} */
let stream = null;

/**
 * @param {CanvasImageSource} picture
 * @param {number} width
 * @param {number} height
 * @returns {Promise<Blob | null>}
 */
function jpegOf(picture, width, height) {
  const scale = Math.min(1, MOST_SIDE_PX / Math.max(width, height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.round(width * scale), Math.round(height * scale)];
  const context = canvas.getContext("2d");
  if (context) context.imageSmoothingQuality = "high";
  context?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92));
}

/**
 * A HEIC or a huge photo is drawn again as a JPEG. Of what the browser cannot read, the server says why.
 * @param {File} file
 */
async function prepared(file) {
  const picture = await createImageBitmap(file).catch(() => null);
  if (!picture) return file;
  const isFit = file.type === "image/jpeg" && Math.max(picture.width, picture.height) <= MOST_SIDE_PX;
  const redrawn = isFit ? null : await jpegOf(picture, picture.width, picture.height);
  picture.close();
  return redrawn ?? file;
}

/** @param {HTMLInputElement} field */
async function sendPhoto(field) {
  const [file, button] = [field.files?.[0], field.parentElement];
  if (!file) return;
  stopStream();
  button?.setAttribute("aria-busy", "true");
  const answer = await post("/photo", await prepared(file), { patienceMs: UPLOAD_MS });
  button?.removeAttribute("aria-busy");
  field.value = "";
  if (!answer?.ok) toast(answer?.text ?? "The photo did not get through. Send it again.");
}

function stopStream() {
  stream?.getTracks().forEach((track) => track.stop());
  stream = null;
}

/**
 * Sends frames until it is stopped, or the player goes to another tab.
 * @param {HTMLVideoElement} video
 */
async function sendFrames(video) {
  const wanted = { facingMode: "environment", width: { ideal: 3840 }, height: { ideal: 2160 } };
  /** @type {WakeLockSentinel | undefined} */
  let awake;
  /** @type {MediaStream | null} */
  let own = null;
  while (stream === own && video.isConnected) {
    if (document.hidden) {
      await pause(FRAME_MS);
      continue;
    }
    // A locked phone gives up both its camera and its promise to stay awake.
    if (!own?.active) {
      own = stream = video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
      await video.play();
    }
    if (awake?.released !== false) awake = await navigator.wakeLock?.request("screen").catch(() => undefined);
    const rest = pause(FRAME_MS);
    const frame = await jpegOf(video, video.videoWidth, video.videoHeight);
    const answer = frame && stream === own ? await post("/frame", frame) : null;
    if (answer?.ok === false) {
      toast(answer.text);
      break;
    }
    await rest;
  }
  await awake?.release();
}

/** @param {Element} button */
async function toggleLive(button) {
  const [video, label] = [button.parentElement?.querySelector("video"), button.querySelector("span")];
  if (!SECURE) return location.assign(`https://${location.host}/?photo`);
  if (!video || !label) return;
  if (!video.hidden) return stopStream();
  const idle = label.textContent;
  [video.hidden, label.textContent] = [false, "Stop the live camera"];
  await sendFrames(video).catch((error) => toast(`The camera did not start. Allow it for this page. (${error})`));
  stopStream();
  [video.hidden, label.textContent] = [true, idle];
}

document.documentElement.classList.toggle("secure", SECURE);
on("change", "data-photo", (_, field) => field instanceof HTMLInputElement && void sendPhoto(field));
on("click", "data-live", (_, button) => void toggleLive(button));
