import { lineOf } from "../ancestors.js";
import { nextFrame } from "../seeing/drawing.js";

// A little of the last screenful stays in view, as with Page Down.
const SCREENFUL = 0.9;
// A tab that came back from being discarded draws no frames until it is shown.
const FRAME_PATIENCE_MS = 3000;

function pageScroller() {
  return document.scrollingElement ?? document.documentElement;
}

/** @param {Element} element */
function overflows(element) {
  return element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
}

/** @param {Element} element */
function scrolls(element) {
  if (!overflows(element) || !/auto|scroll/.test(getComputedStyle(element).overflow)) return false;
  // The body's overflow belongs to the page, unless the root has its own.
  return element !== document.body || getComputedStyle(document.documentElement).overflow !== "visible";
}

/**
 * What moves when a person scrolls over the element. For a page that does not scroll, that is its largest pane.
 * @param {Element} element
 */
export function scrollerOf(element) {
  const around = lineOf(element).find(scrolls);
  if (around || overflows(pageScroller())) return around ?? pageScroller();
  const area = (/** @type {Element} */ pane) => pane.clientWidth * pane.clientHeight;
  const panes = [...element.querySelectorAll("*")].filter(scrolls);
  return panes.sort((a, b) => area(b) - area(a))[0] ?? pageScroller();
}

/**
 * @param {Element} scroller
 * @param {string} direction up, down, left, right, top or bottom
 * @param {number} [amount] in pixels; by default a screenful
 */
export function scrollBy(scroller, direction, amount) {
  const sideways = direction === "left" || direction === "right";
  const screenful = (sideways ? scroller.clientWidth : scroller.clientHeight) * SCREENFUL;
  const distance = direction === "top" || direction === "bottom" ? scroller.scrollHeight : amount || screenful;
  const sign = /up|left|top/.test(direction) ? -1 : 1;
  scroller.scrollBy({ [sideways ? "left" : "top"]: sign * distance, behavior: "instant" });
  // A tab that draws nothing sends no scroll events.
  if (!document.hidden) return;
  const page = scroller === pageScroller();
  (page ? document : scroller).dispatchEvent(new Event("scroll", { bubbles: page }));
}

/** @param {Element} scroller */
export function positionOf({ scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight }) {
  const maxY = scrollHeight - clientHeight;
  return {
    x: Math.round(scrollLeft),
    y: Math.round(scrollTop),
    max_x: scrollWidth - clientWidth,
    max_y: maxY,
    at_bottom: scrollTop >= maxY - 1,
  };
}

/** Resolves once the page has drawn, and has run the observers that wait for drawing. */
export async function drawn() {
  if (!(await nextFrame(FRAME_PATIENCE_MS))) return;
  await observersTold();
  await nextFrame(FRAME_PATIENCE_MS);
}

/** A busy page may draw again before it tells its observers, so this waits in line with them. */
function observersTold() {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(() => resolve(observer.disconnect()));
    observer.observe(document.documentElement);
    setTimeout(resolve, FRAME_PATIENCE_MS);
  });
}
