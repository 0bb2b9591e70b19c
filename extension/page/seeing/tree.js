// The page's tree as it is drawn: through open and closed shadow roots, and slots.
import { concealed } from "../concealed.js";

const SHADOW_HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);

/**
 * @param {Element} element
 * @returns {ShadowRoot | null}
 */
export function shadowRootOf(element) {
  // Asking the browser is slow, and most elements cannot have a root.
  return mayHostShadow(element) ? (element.shadowRoot ?? chrome.dom.openOrClosedShadowRoot(element)) : null;
}

/**
 * @param {Element} element
 * @returns {element is HTMLElement}
 */
export function mayHostShadow(element) {
  const name = element.localName;
  return element instanceof HTMLElement && (SHADOW_HOSTS.has(name) || name.includes("-"));
}

/**
 * A root and every shadow root within it.
 * @param {Document | Element} [start]
 */
export function allRoots(start = document) {
  /** @type {(Document | Element | ShadowRoot)[]} */
  const roots = [start];
  const own = start instanceof Element && shadowRootOf(start);
  if (own) roots.push(own);
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      const shadow = shadowRootOf(element);
      if (shadow) roots.push(shadow);
    }
  }
  return roots;
}

/**
 * @param {string} selector
 * @param {ReturnType<typeof allRoots>} [roots]
 */
export function queryAll(selector, roots = allRoots()) {
  return roots.flatMap((root) => [...root.querySelectorAll(selector)]);
}

/**
 * @param {Element} element
 * @returns {Node[]}
 */
export function drawnChildren(element) {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const children = [];
  for (let node = (shadowRootOf(element) ?? element).firstChild; node; node = node.nextSibling) children.push(node);
  if (element instanceof HTMLDetailsElement && !element.open) {
    return children.filter((node) => node.nodeName === "SUMMARY").slice(0, 1);
  }
  return children;
}

/** @param {Element} element */
export function isVisible(element) {
  if (!element.checkVisibility({ visibilityProperty: true })) return getComputedStyle(element).display === "contents";
  const { width, height } = element.getBoundingClientRect();
  return width > 0 || height > 0;
}

const UNDRAWN = new Set("script style noscript template head datalist title desc defs symbol metadata".split(" "));
const OPAQUE = new Set("audio video select textarea meter progress".split(" "));

/**
 * An element's style, or nothing if neither it nor anything in it is drawn.
 * @param {Element} element
 */
export function drawnStyle(element) {
  if (UNDRAWN.has(element.localName)) return undefined;
  const style = getComputedStyle(element);
  return style.display === "none" ? undefined : style;
}

/**
 * Whether a person can read what is inside an element.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
export function showsChildren(element, style) {
  return (
    !OPAQUE.has(element.localName) &&
    !concealed.has(element) &&
    style.contentVisibility !== "hidden" &&
    style.getPropertyValue("-webkit-text-security") === "none"
  );
}

/** A document that has only begun to load has no root yet. */
export function pageRoot() {
  return document.documentElement ?? document.createElement("html");
}
