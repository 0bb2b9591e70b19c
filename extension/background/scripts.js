// Runs source text in a page's own world, whatever the page's content security policy.
import { Failure, hasCode, messageOf } from "../page/failure.js";
import { answer, DialogOpen, onDialog } from "./acting/dialogs.js";
import { admitScript } from "./credentials/exposure.js";
import { command, holdDebugger, wakeIfSlow } from "./debugger.js";
import { frameOf, navigated, refusal } from "./frames.js";
import { progressOf, whenCommitted } from "./navigation.js";
import { tellOfRequests } from "./requests.js";
import { joinModules } from "./runtime-source.js";

/**
 * @typedef {import("./call.js").Call} Call
 * @typedef {import("./frames.js").Frame} Frame
 */

const EVAL_ENTRY = "script/eval.js";

/** @type {Record<string, Promise<string>>} */
const runtimes = {};

/**
 * Runs a pack's script.
 * @param {Call} call
 * @param {{ source: string, args: string, shape: object }} params
 */
export function runScript(call, { source, ...job }) {
  const entry = /\b(records|paginate)\b/.test(source) ? "script/finding.js" : "script/main.js";
  // An alert asks nothing, so it does not stop a run.
  onDialog(call, (dialog) => {
    if (dialog.type === "alert") answer(call.tabId, dialog, false).catch(() => {});
    else call.abort(new DialogOpen(dialog));
  });
  const requestEvent = tellOfRequests(call);
  return runInRuntime(call, entry, `async (__pillionTick, pillion) => {${source}\n}`, { ...job, requestEvent });
}

/**
 * Runs an agent's script.
 * @param {Call} call
 * @param {{ source: string }} params
 */
export function evalScript(call, { source }) {
  return runInRuntime(call, EVAL_ENTRY, `async (__pillionTick) => {${source}\n}`, {});
}

/**
 * @param {Call} call
 * @param {string} entry a module that exports run(script, job)
 * @param {string} script the text of a function
 * @param {object} job
 * @returns {Promise<string>} the JSON text of the runtime's reply
 */
async function runInRuntime(call, entry, script, job) {
  runtimes[entry] ??= joinModules(chrome.runtime.getURL(entry), async (url) => (await fetch(url)).text());
  wakeIfSlow(call);
  const { frame, timeOrigin } = await arrivedFrame(call, entry === EVAL_ENTRY ? "agent" : "pack");
  const haltEvent = crypto.randomUUID();
  const data = JSON.stringify({ ...job, haltEvent, deadline: call.deadline, lines: script.split("\n").length - 1 });
  // The script comes first, so that its lines keep their numbers, and sees none of the runtime's names.
  const code = `({script: ${script}, start() {"use strict";${await runtimes[entry]}\nreturn run(this.script, ${data});}}).start()`;
  call.onTimeout = new Failure(
    "timeout",
    "The script did not finish by the deadline.",
    "It loops or waits for something that never comes; raise timeout_ms if it is just slow.",
  );
  return evaluate(call, frame, timeOrigin, code).catch((error) => {
    if (hasCode(error, "cancelled")) halt(call, frame, haltEvent);
    throw error;
  });
}

/**
 * Tells a running script that its call is over.
 * @param {Call} call
 * @param {Frame} frame
 * @param {string} haltEvent
 */
function halt({ tabId }, { documentId }, haltEvent) {
  const target = { tabId, documentIds: [documentId] };
  const func = (/** @type {string} */ type) => void dispatchEvent(new Event(type));
  // It fails only when the page has gone, and the script with it.
  chrome.scripting.executeScript({ target, injectImmediately: true, func, args: [haltEvent] }).catch(() => {});
}

/**
 * Returns the top frame once it has passed the call's checks. Nothing has run yet, so a navigation is waited out.
 * @param {Call} call
 * @param {"agent" | "pack"} author
 */
async function arrivedFrame(call, author) {
  for (let unsure = progressOf(call.tabId).pending > 0; ; unsure = true) {
    try {
      if (unsure) await whenCommitted(call);
      const frame = await frameOf(call);
      return { frame, timeOrigin: await admitScript(call, frame, author) };
    } catch (error) {
      // A discarded tab looks like a page that is closed to extensions.
      if (!hasCode(error, "page_navigated") && (unsure || !hasCode(error, "unsupported_page"))) throw error;
    }
  }
}

/**
 * @param {Call} call
 * @param {Frame} frame
 * @param {number} timeOrigin that of the frame's document
 * @param {string} expression gives a promise of JSON text
 * @returns {Promise<string>}
 */
async function evaluate(call, frame, timeOrigin, expression) {
  // The debugger cannot be pinned to one document, so the code itself checks where it has landed.
  const landed = `location.origin === ${JSON.stringify(frame.origin)} && performance.timeOrigin === ${timeOrigin}`;
  const code = `${expression}\n//# sourceURL=pillion-script.js`;
  const run = userScriptsAllowed() ? asUserScript(call, frame, code) : throughDebugger(call, `${landed} && ${code}`);
  const reply = await call.race(Promise.race([run, frame.left]));
  call.check();
  if (typeof reply === "string") return reply;
  // A script that does not compile and a page that leaves both give no answer.
  await frame.ask(call, "ping");
  return JSON.stringify({ kind: "syntax" });
}

export function userScriptsAllowed() {
  try {
    // Once the user switches them off, the API stays defined but throws.
    chrome.userScripts.getScripts({ ids: [] }).catch(() => {});
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {Call} call
 * @param {Frame} frame
 * @param {string} code
 */
async function asUserScript({ tabId }, { documentId }, code) {
  try {
    const [injection] = await chrome.userScripts.execute({
      target: { tabId, documentIds: [documentId] },
      world: "MAIN",
      injectImmediately: true,
      js: [{ code }],
    });
    return injection?.result;
  } catch (error) {
    if (/SyntaxError/.test(messageOf(error))) return undefined;
    throw refusal(error);
  }
}

/**
 * @param {Call} call
 * @param {string} expression
 */
async function throughDebugger(call, expression) {
  await holdDebugger(call);
  const { result, exceptionDetails } = await command(call, "Runtime.evaluate", {
    expression,
    awaitPromise: true,
  }).catch((error) => {
    throw /navigated or closed|context was destroyed/.test(messageOf(error)) ? navigated() : error;
  });
  return exceptionDetails ? undefined : result.value;
}
