// The shape of a page without its words: tags, classes, the lengths of texts, and the keys of embedded lists.
import { bareAddress } from "./tokens.js";

const MAX_LINES = 600;
const MAX_DEPTH = 40;
const MAX_LISTS = 20;
const ALIKE_SHOWN = 2;
const UNOPENED = "input, select, textarea, svg, iframe, [contenteditable], nav, [role=navigation]";

/** @param {Element} element */
function describeElement(element) {
  const get = (/** @type {string} */ name) => Element.prototype.getAttribute.call(element, name);
  const classes = [...element.classList].slice(0, 4).map((name) => `.${name}`);
  const hooks = ["role", "itemprop", "data-testid", "type"].flatMap((name) =>
    get(name) ? `[${name}=${get(name)}]` : [],
  );
  const id = get("id") ? `#${get("id")}` : "";
  const link = element instanceof HTMLAnchorElement && element.host ? ` → ${bareAddress(element.pathname)}` : "";
  return `${element.localName}${id}${classes.join("")}${hooks.join("")}${link}`;
}

/**
 * @param {Element} element
 * @param {number} depth
 * @param {string[]} lines
 */
function outlineElement(element, depth, lines) {
  const indent = " ".repeat(depth);
  if (element.matches(UNOPENED) || depth >= MAX_DEPTH) {
    lines.push(indent + describeElement(element));
    return;
  }
  const own = [...element.childNodes].map((node) => (node instanceof Text ? node.data.trim() : "")).join("");
  const text = own && ` (${/^[\d\s.,]+$/.test(own) ? "number" : "text"}, ${own.length})`;
  lines.push(indent + describeElement(element) + text);
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const child of [...(element.shadowRoot?.children ?? []), ...element.children]) {
    if (lines.length >= MAX_LINES) return;
    if (getComputedStyle(child).display === "none") continue;
    const look = `${child.localName}${child.classList[0] ? `.${child.classList[0]}` : ""}`;
    // Cells look alike, and each is another column.
    const kind = child.matches("td, th") ? `${counts.size}` : `${look} with ${child.childElementCount} children`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    if ((counts.get(kind) ?? 0) <= ALIKE_SHOWN) outlineElement(child, depth + 1, lines);
  }
  for (const [kind, count] of counts) {
    if (count > ALIKE_SHOWN) lines.push(`${indent} and ${count - ALIKE_SHOWN} more ${kind}`);
  }
}

/**
 * @param {any} value
 * @param {number} depth
 * @returns {string}
 */
function keysOf(value, depth) {
  if (typeof value !== "object" || value === null || Array.isArray(value) || depth === 0) return "";
  const keys = Object.keys(value).slice(0, 20);
  return `{${keys.map((key) => key + keysOf(value[key], depth - 1)).join(", ")}}`;
}

function embeddedLists() {
  /** @type {{ length: number, line: string }[]} */
  const lists = [];
  const visit = (/** @type {any} */ value, /** @type {string} */ path, /** @type {number} */ depth) => {
    if (typeof value !== "object" || value === null || depth > 10) return;
    if (Array.isArray(value)) {
      lists.push({ length: value.length, line: `${path}: ${value.length} of ${keysOf(value[0], 3) || "values"}` });
      visit(value[0], `${path}[0]`, depth + 1);
    } else for (const [key, inner] of Object.entries(value)) visit(inner, `${path}.${key}`, depth + 1);
  };
  for (const script of document.querySelectorAll("script[type*=json]")) {
    try {
      visit(JSON.parse(script.textContent ?? ""), `${describeElement(script)} $`, 0);
    } catch {
      lists.push({ length: 1, line: `${describeElement(script)} is not JSON` });
    }
  }
  return lists
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_LISTS)
    .map(({ line }) => line);
}

export function pageStructure() {
  /** @type {string[]} */
  const outline = [];
  // A long header must not use up the lines that the content needs.
  const root = document.querySelector("main, [role=main]") ?? document.body ?? document.documentElement;
  outlineElement(root, 0, outline);
  return { url: bareAddress(location.origin + location.pathname), state: embeddedLists(), outline };
}
