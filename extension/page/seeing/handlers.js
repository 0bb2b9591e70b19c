// Elements with click handlers. Only the page's own world can see those, and it points them out with an event.

export const HANDLER_EVENT = "pillion-handler";

/** @type {WeakSet<EventTarget>} */
let handled = new WeakSet();

/** @param {Event} event */
function note(event) {
  handled.add(event.composedPath()[0]);
}

export function expectHandlers() {
  handled = new WeakSet();
  addEventListener(HANDLER_EVENT, note, true);
}

/** @param {Element} element */
export function isPointedOut(element) {
  return handled.has(element);
}

/**
 * Runs in the page's own world, so it can use nothing from this module.
 * @param {string} eventName
 */
export function pointOutHandlers(eventName) {
  const PRESS = /^(on|__|\$\$|__zone_symbol__)?(click|mousedown|pointerdown)(false|true)?$/i;
  /** @param {any} element */
  const listens = (element) => {
    for (const key of Reflect.ownKeys(element)) {
      const name = typeof key === "symbol" ? (key.description ?? "") : key;
      // React listens on its root on behalf of everything in it.
      if (name.startsWith("__reactContainer")) return false;
      if (PRESS.test(name)) return true;
      // Where React, Vue, Preact and jQuery keep an element's handlers.
      if (!/^(__reactProps|__reactEventHandlers|_vei$|l$|jQuery\d)/.test(name)) continue;
      const handlers = element[key]?.events ?? element[key] ?? {};
      if (Object.keys(handlers).some((event) => PRESS.test(event) && handlers[event])) return true;
    }
    return Boolean(element.onclick || element.onmousedown || element.onpointerdown);
  };
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll(":not(a[href], button, input, select, form, html, body)")) {
      if (element.shadowRoot) roots.push(element.shadowRoot);
      if (listens(element)) element.dispatchEvent(new Event(eventName, { composed: true }));
    }
  }
}
