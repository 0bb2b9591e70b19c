// Runs the service's requests, and answers each exactly once.
import { describeFailure, Failure, hasCode, messageOf } from "../page/failure.js";
import { DialogOpen, refuseDuringDialog } from "./acting/dialogs.js";
import { Call } from "./call.js";
import { flushTabs, presentId } from "./tabs.js";

const DEFAULT_DEADLINE_MS = 30_000;

/** @type {Map<number, Call>} */
const running = new Map();

chrome.tabs.onRemoved.addListener((tabId) => {
  for (const call of running.values()) if (call.tabId === tabId) call.abort(tabClosed(call));
});

/** @param {Call} call */
function tabClosed(call) {
  if (hasCode(call.onTimeout, "outcome_unknown")) {
    return new Failure("outcome_unknown", `The action was sent, and then tab ${call.tab} closed.`, call.onTimeout.hint);
  }
  return new Failure("tab_closed", `Tab ${call.tab} closed during the call.`, "See tabs.list for the open tabs.");
}

/**
 * @param {((call: Call, params: any) => Promise<unknown>) | undefined} method
 * @param {import("./link.js").Message} request
 * @param {(message: import("./link.js").Message) => boolean} reply
 */
export async function dispatch(method, { id = 0, method: name, params = {}, deadline }, reply) {
  const call = new Call(params, deadline ?? Date.now() + DEFAULT_DEADLINE_MS, id);
  call.tabId = presentId(call.tabId);
  running.set(id, call);
  let answer;
  try {
    if (!method) throw new Error(`it has no method ${name}; reload it`);
    call.check();
    refuseDuringDialog(call, name);
    answer = {
      id,
      result: (await call.race(method(call, "tab_id" in params ? (params.params ?? {}) : params))) ?? null,
    };
  } catch (error) {
    answer = { id, error: describeFailure(await truest(call, error)) };
  }
  if (running.get(id) === call) running.delete(id);
  // The service builds the result's pages from what it knows when the reply arrives.
  flushTabs();
  if (!reply(answer)) {
    reply({
      id,
      error: { code: "limit_exceeded", message: "The result is over 128 MiB.", hint: "Ask for less at a time." },
    });
  }
  call.end();
}

/**
 * A closing tab first looks like a page that navigated.
 * @param {Call} call
 * @param {unknown} error
 */
async function truest(call, error) {
  if (error instanceof DialogOpen) return error.quotedFor(call);
  if (messageOf(error).startsWith("No tab with id")) return tabClosed(call);
  if (!hasCode(error, "page_navigated")) return error;
  return chrome.tabs.get(call.tabId).then(
    () => error,
    () => tabClosed(call),
  );
}

/** @param {number} [id] by default every call */
export function cancel(id) {
  const calls = id === undefined ? [...running.values()] : [running.get(id)];
  for (const call of calls) call?.abort(new Failure("cancelled", "The call was cancelled."));
}
