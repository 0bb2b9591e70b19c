// Elements with click handlers. Only the page's own world can see those, and background/seeing/handler-finder.js there
// points them out with an event.
import { CHANNEL } from "../channel.js";

/** @type {WeakSet<EventTarget>} */
let handled = new WeakSet();

/** @param {Event} event */
function note(event) {
  handled.add(event.composedPath()[0]);
}

/** Whether the page's own world answers. document.open() takes its listener away. */
export function canFindHandlers() {
  return !dispatchEvent(new Event(`${CHANNEL}:finder`, { cancelable: true }));
}

export function findHandlers() {
  handled = new WeakSet();
  addEventListener(`${CHANNEL}:handler`, note, true);
  dispatchEvent(new Event(`${CHANNEL}:find`));
}

/** @param {Element} element */
export function isPointedOut(element) {
  return handled.has(element);
}
