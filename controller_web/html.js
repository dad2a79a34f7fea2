// Preact and htm, made safe from a browser's translator. That replaces text nodes with its own, and Preact
// would go on updating the old ones. So Preact is given none: each text is the `textContent` of an element.

import htm from "htm";
import { h } from "htm/preact/standalone";

export { render, useEffect, useLayoutEffect, useRef, useState } from "htm/preact/standalone";

/** @param {unknown} child */
const isText = (child) => typeof child === "string" || typeof child === "number";

/** A text among elements gets one of its own, which has no box. @param {any} child @returns {any} */
function wrapped(child) {
  if (Array.isArray(child)) return child.map(wrapped);
  return isText(child) && child !== "" ? h("x-text", { textContent: child }) : child || null;
}

/** @param {any} type @param {object | null} props @param {unknown[]} children */
function element(type, props, ...children) {
  if (children.length === 0 || !children.every(isText)) return h(type, props, ...wrapped(children));
  return h(type, { ...props, textContent: children.join("") });
}

/** @type {typeof import("htm/preact/standalone").html} */
export const html = /** @type {any} */ (htm.bind(element));
