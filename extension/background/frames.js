// Connections to the page library. A frame gets it only when an agent first addresses that frame.
import { Failure, messageOf } from "../page/failure.js";
import { permission } from "./access.js";
import { noteSighting } from "./credentials/sightings.js";
import { progressOf } from "./navigation.js";
import { lastSeen } from "./tabs.js";

/** @typedef {import("./call.js").Call} Call */

const PAGE_LIBRARY = "page/main.js";
// In a checkout the library is modules, which a frame imports. As shipped it is one script: see embed.go.
const FROM_CHECKOUT = "web_accessible_resources" in chrome.runtime.getManifest();

/** @type {Map<string, Promise<Frame>>} */
const frames = new Map();
/** The top frame of each tab, once it is connected. @type {Map<number, Frame>} */
const tops = new Map();

/** One document of one frame. It does not follow a navigation, so what was checked is what gets used. */
export class Frame {
  #port;
  #lastId = 0;
  /** @type {Map<number, PromiseWithResolvers<any> & { onNote?: (note: any) => void }>} */
  #pending = new Map();
  #left = Promise.withResolvers();

  /**
   * @param {number} tabId
   * @param {number} frameId
   * @param {string} documentId
   * @param {{ origin: string, site: string }} origins
   */
  constructor(tabId, frameId, documentId, { origin, site }) {
    this.frameId = frameId;
    this.documentId = documentId;
    this.origin = origin;
    /** The origin whose grant covers the frame. A blank or sandboxed frame has that of whoever filled it. */
    this.site = site;
    /** Resolves when the document has gone. */
    this.left = this.#left.promise;
    this.left.then(() => noteSighting(tabId, this, false));
    this.#port = chrome.tabs.connect(tabId, { documentId });
    this.#port.onMessage.addListener(({ id, result, error, note, showsForm }) => {
      if (note !== undefined) return this.#pending.get(id)?.onNote?.(note);
      if (showsForm !== undefined) noteSighting(tabId, this, showsForm);
      if (error) this.#pending.get(id)?.reject(Failure.from(error));
      else this.#pending.get(id)?.resolve(result);
    });
    this.#port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError;
      this.close();
    });
  }

  close() {
    this.#port.disconnect();
    this.#left.resolve(undefined);
    for (const answer of this.#pending.values()) answer.reject(navigated());
  }

  /** Starts an operation that only tidies up, and so needs no call, grant or answer. @param {string} operation */
  tell(operation) {
    try {
      this.#port.postMessage({ operation, guard: {} });
    } catch {
      // The page has gone, with all that there was to tidy.
    }
  }

  /**
   * Runs one of the operations of page/main.js.
   * @param {Call} call
   * @param {string} operation
   * @param {unknown} [params]
   * @param {(note: any) => void} [onNote]
   * @returns {Promise<any>}
   */
  async ask(call, operation, params, onNote) {
    const asking = permission(call, this, operation);
    if (asking) await asking;
    call.check();
    const id = ++this.#lastId;
    // The expected domain is the page's, which may embed any other.
    const guard = this.frameId === 0 ? call.guard : {};
    try {
      this.#port.postMessage({ id, operation, params, guard, deadline: call.deadline });
    } catch {
      throw navigated();
    }
    const answer = { ...Promise.withResolvers(), onNote };
    this.#pending.set(id, answer);
    return call.race(answer.promise).finally(() => this.#pending.delete(id));
  }
}

export function navigated() {
  return new Failure(
    "page_navigated",
    "The page navigated away during the call.",
    "See pages for where the tab is now, and call again if that is the right page.",
  );
}

/**
 * @param {Call} call
 * @param {number} [frameId]
 * @returns {Promise<Frame>}
 */
export function frameOf(call, frameId = 0) {
  const key = `${call.tabId}:${frameId}`;
  let connecting = frames.get(key);
  if (!connecting) {
    connecting = connect(call.tabId, frameId);
    frames.set(key, connecting);
    const { tabId } = call;
    const forget = () => frames.get(key) === connecting && frames.delete(key) && frameId === 0 && tops.delete(tabId);
    const keep = (/** @type {Frame} */ frame) => {
      if (frameId === 0) tops.set(tabId, frame);
      return frame.left;
    };
    connecting.then(keep).then(forget, forget);
  }
  return call.race(connecting);
}

/**
 * A tab's top frame, if it is connected and its page is loaded, awake and going nowhere. This asks the browser nothing.
 * @param {Call} call
 */
export function settledFrame({ tabId }) {
  const tab = lastSeen(tabId);
  return tab?.status === "complete" && !tab.frozen && progressOf(tabId).pending === 0 ? tops.get(tabId) : undefined;
}

/**
 * @param {number} tabId
 * @param {number} frameId
 */
async function connect(tabId, frameId) {
  /** @type {PromiseWithResolvers<never>} */
  const replaced = Promise.withResolvers();
  /** @type {string | undefined} */
  let current;
  /** @type {Frame | undefined} */
  let frame;
  // A page that enters the back/forward cache leaves an injection unanswered, and closes its port late.
  const onCommitted = (/** @type {{ tabId: number, frameId: number, documentId?: string }} */ details) => {
    if (details.tabId !== tabId || details.frameId !== frameId || details.documentId === current) return;
    replaced.reject(navigated());
    frame?.close();
  };
  replaced.promise.catch(() => {});
  chrome.webNavigation.onCommitted.addListener(onCommitted);
  const stopListening = () => chrome.webNavigation.onCommitted.removeListener(onCommitted);
  try {
    const { documentId, origins } = await Promise.race([inject(tabId, frameId), replaced.promise]);
    current = documentId;
    frame = new Frame(tabId, frameId, documentId, origins);
    frame.left.then(stopListening);
    return frame;
  } catch (error) {
    stopListening();
    throw error;
  }
}

/**
 * @param {number} tabId
 * @param {number} frameId
 */
async function inject(tabId, frameId) {
  const where = { target: { tabId, frameIds: [frameId] }, injectImmediately: true };
  const [[library], [injection]] = await Promise.all([
    FROM_CHECKOUT ? [] : chrome.scripting.executeScript({ ...where, files: [PAGE_LIBRARY] }),
    chrome.scripting.executeScript({
      ...where,
      args: [FROM_CHECKOUT ? chrome.runtime.getURL(PAGE_LIBRARY) : ""],
      func: async (/** @type {string} */ modules) => {
        const loaded = !modules || (await import(modules).catch(() => false));
        return { loaded: Boolean(loaded), origins: [location.origin, self.origin, ...location.ancestorOrigins] };
      },
    }),
  ]).catch((error) => {
    throw refusal(error);
  });
  if (!injection?.result || (library && library.documentId !== injection.documentId)) throw navigated();
  if (!injection.result.loaded || (library && !library.result)) throw unscriptable("its page library did not load");
  const { origins } = injection.result;
  return {
    documentId: injection.documentId,
    origins: { origin: origins[0], site: origins.find((origin) => origin !== "null") ?? "null" },
  };
}

/** @param {unknown} error why the browser did not run a script */
export function refusal(error) {
  const message = messageOf(error);
  if (/was removed|No frame with|No document with/.test(message)) return navigated();
  if (/showing error page/.test(message)) {
    return new Failure("navigation_failed", "The tab shows the browser's error page.", "Load the page again.");
  }
  if (/Cannot access|cannot be scripted/.test(message)) return unscriptable("the browser keeps extensions out of it");
  return error;
}

/** @param {string} why */
function unscriptable(why) {
  return new Failure(
    "unsupported_page",
    `Pillion cannot work in this page: ${why}.`,
    "Go to an ordinary web page first.",
  );
}
