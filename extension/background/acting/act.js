// The one path of every action: wait until the element is ready, give the input once, and find out what it did.
import { Failure, hasCode } from "../../page/failure.js";
import { Call } from "../call.js";
import { hasDebugger, holdDebugger, tryDebugger, wake, wakeIfSlow } from "../debugger.js";
import { frameOf } from "../frames.js";
import { locate } from "../locate.js";
import { ancestorsOf, inChildFrame, listChildFrames } from "../seeing/frame-tree.js";
import { revive } from "./arrive.js";
import { awaitEffects } from "./effects.js";
import { isAttended } from "./front-tab.js";
import { Happenings } from "./happenings.js";
import { installHook } from "./hook.js";
import { patienceEnds, pause } from "./time.js";

const READY_PATIENCE_MS = 5000;
const MAY_PASS = ["element_not_found", "element_not_ready", "page_navigated"];

/**
 * @typedef {import("../frames.js").Frame} Frame
 * @typedef {import("../../page/acting/operations.js").Begun} Begun
 * @typedef {Omit<import("../../page/acting/operations.js").Plan, "answer"> & { dialog?: string, trusted?: boolean,
 *   quiet?: boolean }} Action a quiet one hardly ever opens a dialog, so it does not take the debugger for that
 * @typedef {(frame: Frame, begun: Begun, tab: chrome.tabs.Tab) => Promise<unknown>} Perform
 */

/** The end of the last action in each tab. @type {Map<number, Promise<unknown>>} */
const turns = new Map();

/**
 * @param {Call} call
 * @param {Action} action
 * @param {Perform} perform gives the input, through an operation made with `input` or through the debugger
 * @returns {Promise<import("./effects.js").Outcome & { hint?: string }>}
 */
export async function act(call, action, perform) {
  const done = await takeTurn(call);
  /** @type {Frame[]} */
  const frames = [];
  /** @type {Happenings | undefined} */
  let happenings;
  try {
    const tab = await revive(call);
    const attended = await isAttended(tab);
    call.onTimeout = new Failure(
      "timeout",
      "The page does not answer, and the action was not sent.",
      "It is busy or shows a dialog; ask the user, or raise timeout_ms.",
    );
    if (action.trusted) await (attended ? holdDebugger(call) : wake(call));
    else if (!action.quiet || hasDebugger(call.tabId)) await tryDebugger(call, { awake: !attended });
    else wakeIfSlow(call);
    const { frame, begun } = await whenReady(call, action);
    frames.push(frame);
    if (!begun.hooked) await installHook(call, frame, begun.channel);
    if (frame.frameId !== 0) {
      const top = await frameOf(call);
      await top.ask(call, "action.witness");
      frames.push(top);
    }

    happenings = new Happenings(call, { dialog: action.dialog, frame });
    call.check();
    call.onTimeout = outcomeUnknown();
    await happenings.unlessBlocked(perform(frame, begun, tab)).catch(unlessNavigated);
    const outcome = await awaitEffects(call, happenings, frames);
    const interrupted = outcome.effects.navigation || happenings.dialog?.open;
    const fields = interrupted ? {} : await frame.ask(call, "action.conclude").catch(unlessNavigated);
    return { ...outcome, ...fields, hint: adviceOn(outcome.effects, action) };
  } finally {
    // The answer to an open dialog carries on with the watch.
    if (!happenings?.dialog?.open) stopWatching(call, frames);
    done();
  }
}

export function outcomeUnknown() {
  return new Failure(
    "outcome_unknown",
    "The action was sent, but the page did not confirm it.",
    "It may have happened. Look at the page before you repeat it.",
  );
}

/** An action that takes the page away may never be answered. @param {unknown} error */
function unlessNavigated(error) {
  if (!hasCode(error, "page_navigated")) throw error;
}

/**
 * @param {Call} call
 * @param {Frame[]} frames
 */
export function stopWatching({ tabId, tab, guard }, frames) {
  // This must reach the page even when the call has been cancelled.
  const tidying = new Call({ tab_id: tabId, tab, guard }, Date.now() + 1000);
  Promise.allSettled(frames.map((frame) => frame.ask(tidying, "action.end"))).then(() => tidying.end());
}

/**
 * Actions in one tab run one after another, or they would claim each other's effects.
 * @param {Call} call
 */
async function takeTurn(call) {
  const { tabId } = call;
  const earlier = turns.get(tabId) ?? Promise.resolve();
  const { promise, resolve } = Promise.withResolvers();
  const mine = earlier.then(() => promise);
  turns.set(tabId, mine);
  mine.then(() => turns.get(tabId) === mine && turns.delete(tabId));
  const done = () => resolve(undefined);
  call.defer(done);
  await call.race(earlier);
  return done;
}

/**
 * @param {Call} call
 * @param {Action} action
 * @returns {Promise<{ frame: Frame, begun: Begun }>}
 */
async function whenReady(call, { target, needs, text, options, dialog, key, supplied }) {
  const giveUp = patienceEnds(call, READY_PATIENCE_MS);
  for (let intervalMs = 10; ; intervalMs = Math.min(intervalMs * 2, 100)) {
    try {
      const frame = await frameHolding(call, target);
      // Without the debugger a dialog cannot be held open, so the hook answers it.
      const answer = hasDebugger(call.tabId) ? undefined : (dialog ?? "dismiss");
      const plan = { target, needs, text, options, answer, key, supplied };
      const begun = await frame.ask(call, "action.begin", plan);
      if (begun.point && frame.frameId !== 0) await reachThroughFrames(call, frame, begun.point);
      return { frame, begun };
    } catch (error) {
      if (Date.now() + intervalMs > giveUp || !MAY_PASS.some((code) => hasCode(error, code))) throw error;
    }
    await pause(call, intervalMs);
  }
}

/**
 * A frame cannot see what the pages around it have put in front of it.
 * @param {Call} call
 * @param {Frame} frame
 * @param {Begun["point"]} point
 */
async function reachThroughFrames(call, frame, point) {
  try {
    for (const { parent, key } of await ancestorsOf(call, frame)) {
      point = await parent.ask(call, "action.reachFrame", { key, point });
    }
  } catch (error) {
    // A frame that cannot be placed in its page takes the action all the same.
    if (!hasCode(error, "element_not_ready")) return;
    await frame.ask(call, "action.end");
    throw error;
  }
}

/**
 * @param {Call} call
 * @param {Action["target"]} target
 */
function frameHolding(call, target) {
  if (target.focused) return focusedFrame(call);
  return target.page ? frameOf(call) : locate(call, target);
}

/** @param {Call} call */
async function focusedFrame(call) {
  const top = await frameOf(call);
  if (!(await top.ask(call, "focus.where")).onFrame) return top;
  const asked = (await listChildFrames(call)).map(({ frameId }) =>
    inChildFrame(call, frameId, async (frame) => ({ frame, ...(await frame.ask(call, "focus.where")) })).catch(
      () => {},
    ),
  );
  const frames = (await Promise.all(asked)).filter((where) => where && !where.onFrame);
  const focused = frames.find(({ live }) => live) ?? frames.find(({ onBody }) => !onBody);
  if (focused) return /** @type {Frame} */ (focused.frame);
  throw new Failure(
    "invalid_argument",
    "The focus is in a frame that Pillion cannot reach.",
    "Give a ref or a selector.",
  );
}

/**
 * @param {import("./effects.js").Effects} effects
 * @param {{ dialog?: string, trusted?: boolean }} action
 */
export function adviceOn({ none, dialog, navigation }, action) {
  if (dialog?.open) return "The page waits for an answer; give it with page.dialog.";
  if (dialog && dialog.type !== "alert" && dialog.answer === "dismiss" && !action.dialog) {
    return 'The dialog could not be held open, so it was dismissed. To accept it, act again with dialog: "accept".';
  }
  if (navigation?.pending) return "The next page is still on its way; wait for it with page.wait.";
  if (!none) return undefined;
  if (action.trusted) return "Nothing happened. Take a page.snapshot: another element may be the one that acts.";
  return "Nothing happened. Some pages ignore input made by script; try again with trusted: true.";
}
