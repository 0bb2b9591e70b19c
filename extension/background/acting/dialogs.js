// Knows which tabs show an alert, confirm, prompt or "Leave site?" dialog. Such a page answers nothing else.
import { Failure } from "../../page/failure.js";
import { keepDebugger } from "../debugger.js";
import { isInFront, sendBack } from "./front-tab.js";

const MAX_TEXT = 2000;
const WORK_DURING_DIALOG = new Set(["page.dialog", "tabs.close", "tabs.show"]);

/**
 * @typedef {import("../call.js").Call} Call
 * @typedef {{ type: string, text: string, defaultText: string, release: () => void,
 *   frame?: import("../frames.js").Frame, closesTab?: boolean }} Dialog
 *   with the frame of the action that it interrupted, or the mark that it holds up tabs.close
 */

/** @type {Map<number, Dialog>} */
const dialogs = new Map();
/** @type {Map<Call, { tabId: number, opened: (dialog: Dialog) => void }>} */
const listeners = new Map();

chrome.debugger.onEvent.addListener(({ tabId = -1 }, method, /** @type {any} */ params) => {
  if (method === "Page.javascriptDialogClosed") forget(tabId);
  if (method !== "Page.javascriptDialogOpening") return;
  const { type, message, defaultPrompt: defaultText = "" } = params;
  const text = type === "beforeunload" ? "Leave site? Changes you made may not be saved." : clipText(message);
  const releaseDebugger = keepDebugger(tabId);
  const comesForward = type === "beforeunload" && !isInFront(tabId);
  const release = () => {
    releaseDebugger();
    if (comesForward) sendBack(tabId).catch(() => {});
  };
  const dialog = { type, text, defaultText, release };
  forget(tabId);
  dialogs.set(tabId, dialog);
  for (const listener of listeners.values()) if (listener.tabId === tabId) listener.opened(dialog);
});
chrome.debugger.onDetach.addListener(({ tabId = -1 }) => forget(tabId));

/** @param {number} tabId */
function forget(tabId) {
  dialogs.get(tabId)?.release();
  dialogs.delete(tabId);
}

/** @param {string} text */
export function clipText(text) {
  return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT).replace(/\p{Surrogate}$/u, "")}…` : text;
}

/** @param {number} tabId */
export function openDialog(tabId) {
  return dialogs.get(tabId);
}

/**
 * Fails a call at once, rather than at its deadline, if its tab shows a dialog now or while it runs.
 * @param {Call} call
 * @param {string} [method]
 */
export function refuseDuringDialog(call, method = "") {
  if (WORK_DURING_DIALOG.has(method)) return;
  const dialog = dialogs.get(call.tabId);
  if (dialog) throw blockedBy(call, dialog);
  onDialog(call, (opened) => call.abort(blockedBy(call, opened)));
}

/**
 * Replaces what the call does when a dialog opens in its tab.
 * @param {Call} call
 * @param {(dialog: Dialog) => void} opened
 */
export function onDialog(call, opened) {
  listeners.set(call, { tabId: call.tabId, opened });
  call.defer(() => listeners.delete(call));
}

/**
 * @param {Call} call
 * @param {Dialog} dialog
 */
export function blockedBy(call, { type, text }) {
  return new Failure(
    "dialog_open",
    `Tab ${call.tab} shows a dialog (${type}): ${JSON.stringify(text)}`,
    "Answer it with page.dialog.",
  );
}

/**
 * @param {number} tabId
 * @param {Dialog} dialog
 * @param {boolean} accept
 * @param {string} [text] for a prompt
 */
export async function answer(tabId, dialog, accept, text = dialog.defaultText) {
  await chrome.debugger.sendCommand({ tabId }, "Page.handleJavaScriptDialog", { accept, promptText: text });
  if (dialogs.get(tabId) === dialog) forget(tabId);
}
