// Runs source text in a page's own world, whatever the page's content security policy.
import { Failure, messageOf } from "../page/failure.js";
import { command, holdDebugger, wakeIfSlow } from "./debugger.js";
import { frameOf, navigated, refusal } from "./frames.js";
import { joinModules } from "./runtime-source.js";

/**
 * @typedef {import("./call.js").Call} Call
 * @typedef {import("./frames.js").Frame} Frame
 */

/** @type {Promise<string> | undefined} */
let runtime;

/**
 * @param {Call} call
 * @param {{ source: string, args: string, shape: object }} params
 * @returns {Promise<string>} the JSON text of the runtime's reply
 */
export async function runScript(call, { source, args, shape }) {
  runtime ??= joinModules(chrome.runtime.getURL("script/main.js"), async (url) => (await fetch(url)).text());
  wakeIfSlow(call);
  const frame = await frameOf(call);
  await frame.ask(call, "ping");
  const job = { args, shape, deadline: call.deadline, lines: source.split("\n").length };
  // The script comes first, so that its lines keep their numbers, and sees none of the runtime's names.
  const code = `[async (pillion, __pillionTick) => {${source}
}].map((script) => {"use strict";${await runtime}
return runPackScript(script, ${JSON.stringify(job)});})[0]`;
  call.onTimeout = new Failure(
    "timeout",
    "The script did not finish by the deadline.",
    "It loops or waits for something that never comes; raise timeout_ms if it is just slow.",
  );
  return evaluate(call, frame, code);
}

/**
 * @param {Call} call
 * @param {Frame} frame
 * @param {string} expression gives a promise of JSON text
 * @returns {Promise<string>}
 */
async function evaluate(call, frame, expression) {
  // The debugger cannot be pinned to one document, so the code itself checks where it has landed.
  const code = `location.origin === ${JSON.stringify(frame.origin)} && ${expression}\n//# sourceURL=pillion-script.js`;
  const run = userScriptsAllowed() ? asUserScript(call, frame, code) : throughDebugger(call, code);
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
