// Points out the elements with click handlers whenever page/seeing/handlers.js asks.

/**
 * Runs in the page's own world, so it can use nothing outside itself.
 * @param {string} channel
 */
export function handlerFinder(channel) {
  // Some pages have a class of their own by this name.
  const Event = /** @type {typeof globalThis.Event} */ (document.createEvent("Event").constructor);
  if (!dispatchEvent(new Event(`${channel}:finder`, { cancelable: true }))) return;
  addEventListener(`${channel}:finder`, (event) => event.preventDefault());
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
  addEventListener(`${channel}:find`, () => {
    /** @type {(Document | ShadowRoot)[]} */
    const roots = [document];
    for (const root of roots) {
      const elements = root.querySelectorAll(":not(a[href], button, input, select, form, html, body)");
      // A list's iterator takes longer than all the rest.
      for (let i = 0, count = elements.length; i < count; i++) {
        const element = elements[i];
        if (element.shadowRoot) roots.push(element.shadowRoot);
        if (listens(element)) element.dispatchEvent(new Event(`${channel}:handler`, { composed: true }));
      }
    }
  });
}
