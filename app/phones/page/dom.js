// Bringing the page up to date without disturbing a finger, a scroll position or a half-typed word.

/** Attributes that the browser or this script sets, and the server never does. */
const OURS = new Set(["open", "viewBox", "hidden"]);

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Makes an element's children those of `html`, keeping whatever is the same.
 * @param {Element} element
 * @param {string} html The server's, in which players' text is escaped.
 */
export function patch(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(element, template.content);
}

/**
 * @param {Element} shown
 * @param {Element | DocumentFragment} wanted
 */
function patchChildren(shown, wanted) {
  const children = [...wanted.childNodes];
  children.forEach((child, index) => {
    const later = [...shown.childNodes].slice(index);
    const match = keyOf(child) === null ? later[0] : later.find((it) => keyOf(it) === keyOf(child));
    if (!match || match.nodeName !== child.nodeName || keyOf(match) !== keyOf(child)) {
      shown.insertBefore(child, later[0] ?? null);
      return;
    }
    later.slice(0, later.indexOf(match)).forEach((it) => it.remove());
    patchNode(match, child);
  });
  [...shown.childNodes].slice(children.length).forEach((it) => it.remove());
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? node.getAttribute("data-key") : null;
}

/**
 * An element marked `data-own` is this script's once it is on the page.
 * @param {Node} shown
 * @param {Node} wanted
 */
function patchNode(shown, wanted) {
  if (!(shown instanceof Element && wanted instanceof Element)) {
    shown.nodeValue = wanted.nodeValue;
  } else if (!(shown.hasAttribute("data-own") && wanted.hasAttribute("data-own"))) {
    for (const { name } of [...shown.attributes]) {
      if (!wanted.hasAttribute(name) && !OURS.has(name)) shown.removeAttribute(name);
    }
    for (const { name, value } of wanted.attributes) {
      if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
    }
    patchChildren(shown, wanted);
  }
}

/**
 * Calls `act` for each such event in or on an element that has this attribute.
 * @param {"click" | "input" | "change" | "submit"} type
 * @param {string} attribute
 * @param {(value: string, element: Element) => void} act
 */
export function on(type, attribute, act) {
  document.addEventListener(type, (event) => {
    const path = event.composedPath().filter((it) => it instanceof Element);
    const element = path.find((it) => it.hasAttribute(attribute));
    if (!element) return;
    if (type === "submit") event.preventDefault();
    act(element.getAttribute(attribute) ?? "", element);
  });
}
