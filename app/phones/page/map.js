// Panning and zooming the map, which the server draws in the table's millimetres.

import { on } from "./dom.js";

/** Across this much, a lane's Sectors are large enough to tap. */
const CLOSE_MM = 440;
const CLOSEST_MM = 160;
const TAP_SLOP_PX = 8;

/** @typedef {{ x: number, y: number, sizeMm: number }} Viewpoint */

/** @type {Viewpoint | null} Null shows the whole map. */
let viewpoint = null;
/** @type {string | undefined} */
let lastFocus;
/** @type {Map<number, { x: number, y: number }>} */
const fingers = new Map();
let draggedPx = 0;

function findMap() {
  const map = document.querySelector("svg.map");
  return map instanceof SVGSVGElement ? map : null;
}

/**
 * @param {SVGSVGElement} map
 * @returns {Viewpoint} Its size is that of the map's shorter side.
 */
function whole(map) {
  const [left, top, width, height] = /** @type {[number, number, number, number]} */ (JSON.parse(map.dataset.extent ?? ""));
  const box = map.getBoundingClientRect();
  const mmPerPx = Math.max(width / box.width, height / box.height);
  return { x: left + width / 2, y: top + height / 2, sizeMm: Math.max(mmPerPx * Math.min(box.width, box.height), CLOSEST_MM * 2) };
}

/** Draws from the viewpoint, after closing in on whatever has just been selected. */
export function frameMap() {
  const map = findMap();
  if (!map) return;
  const { focus } = map.dataset;
  if (focus && focus !== lastFocus) {
    const [x, y] = /** @type {[number, number]} */ (JSON.parse(focus));
    const { sizeMm } = viewpoint ?? whole(map);
    if (viewpoint || sizeMm > CLOSE_MM) viewpoint = { x, y, sizeMm: Math.min(sizeMm, CLOSE_MM) };
  }
  lastFocus = focus;
  const { x, y, sizeMm } = viewpoint ?? whole(map);
  map.setAttribute("viewBox", `${x - sizeMm / 2} ${y - sizeMm / 2} ${sizeMm} ${sizeMm}`);
}

/**
 * @param {number} rightPx
 * @param {number} downPx
 * @param {number} zoom
 */
function move(rightPx, downPx, zoom) {
  const map = findMap();
  if (!map) return;
  const [all, pxPerMm] = [whole(map), map.getScreenCTM()?.a ?? 1];
  const { x, y, sizeMm } = viewpoint ?? all;
  viewpoint = {
    x: x - rightPx / pxPerMm,
    y: y - downPx / pxPerMm,
    sizeMm: Math.min(Math.max(sizeMm / zoom, CLOSEST_MM), all.sizeMm * 1.5),
  };
  frameMap();
}

addEventListener("pointerdown", (event) => {
  if (event.isPrimary) fingers.clear();
  if (fingers.size === 0) draggedPx = 0;
  if (event.target instanceof Element && event.target.closest("svg.map")) {
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  }
});

addEventListener("pointermove", (event) => {
  const [from, to] = [fingers.get(event.pointerId), { x: event.clientX, y: event.clientY }];
  if (!from) return;
  const other = [...fingers.values()].find((it) => it !== from);
  const gap = (/** @type {typeof to} */ it) => (other ? Math.hypot(it.x - other.x, it.y - other.y) || 1 : 1);
  fingers.set(event.pointerId, to);
  draggedPx += Math.hypot(to.x - from.x, to.y - from.y);
  if (draggedPx > TAP_SLOP_PX) move((to.x - from.x) / fingers.size, (to.y - from.y) / fingers.size, gap(to) / gap(from));
});

addEventListener("pointerup", (event) => fingers.delete(event.pointerId));
addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
addEventListener("resize", frameMap);

// The end of a drag is no tap on what lies under the finger.
addEventListener("click", (event) => draggedPx > TAP_SLOP_PX && event.stopPropagation(), { capture: true });

on("click", "data-zoom", (factor) => {
  if (Number(factor) > 0) return move(0, 0, Number(factor));
  viewpoint = null;
  frameMap();
});
