// Only the debugger can see a plain addEventListener. Whenever it is attached anyway, it marks the elements that have
// one, and snapshots find the marks with no debugger.

const PRESSES = new Set(["click", "mousedown", "pointerdown"]);
const MAX_NEW_MARKS = 2000;
const objectGroup = "pillion-listeners";

/** The nodes marked in each tab's page, which is known by its time origin. */
const marks = /** @type {Map<number, { page: number, nodes: Set<number> }>} */ (new Map());

chrome.tabs.onRemoved.addListener((tabId) => marks.delete(tabId));

/** @param {number} tabId one with the debugger attached */
export async function markListeners(tabId) {
  /** @type {(method: string, params: Record<string, unknown>) => Promise<any>} */
  const send = (method, params) => chrome.debugger.sendCommand({ tabId }, method, params);
  try {
    const [{ result: root }, { result: timeOrigin }] = await Promise.all(
      ["document", "performance.timeOrigin"].map((expression) => send("Runtime.evaluate", { expression, objectGroup })),
    );
    const everywhere = { objectId: root.objectId, depth: -1, pierce: true };
    const listening = pressable((await send("DOMDebugger.getEventListeners", everywhere)).listeners);
    const earlier = marks.get(tabId);
    const nodes = earlier && earlier.page === timeOrigin.value ? earlier.nodes : new Set();
    marks.set(tabId, { page: timeOrigin.value, nodes });
    const changes = [...listening.symmetricDifference(nodes)].slice(0, MAX_NEW_MARKS).map(async (backendNodeId) => {
      const value = listening.has(backendNodeId);
      if (!value) nodes.delete(backendNodeId);
      const { objectId } = (await send("DOM.resolveNode", { backendNodeId, objectGroup })).object;
      await send("Runtime.callFunctionOn", { objectId, functionDeclaration: `${mark}`, arguments: [{ value }] });
      if (value) nodes.add(backendNodeId);
    });
    await Promise.allSettled(changes);
    send("Runtime.releaseObjectGroup", { objectGroup }).catch(() => {});
  } catch {
    // The page has gone, or the debugger has. A snapshot does without.
  }
}

/** @param {{ type: string, backendNodeId: number }[]} listeners */
function pressable(listeners) {
  const nodesOf = (/** @type {(type: string) => boolean} */ wanted) =>
    new Set(listeners.filter(({ type }) => wanted(type)).map(({ backendNodeId }) => backendNodeId));
  // React's roots and portals listen to every event, on behalf of what is in them.
  return nodesOf((type) => PRESSES.has(type)).difference(nodesOf((type) => type === "dragexit"));
}

/**
 * Runs in the page's own world. handlerFinder takes the mark for a framework's.
 * @this {Node}
 * @param {boolean} listens
 */
function mark(listens) {
  if (listens) Reflect.defineProperty(this, Symbol.for("onclick"), { value: true, configurable: true });
  else Reflect.deleteProperty(this, Symbol.for("onclick"));
}
