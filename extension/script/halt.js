// Ends a script whose call was cancelled. Each run has its own copy of this module.
const halting = new AbortController();

/** Aborts when the call is cancelled, by its caller, by Stop or by a revocation. */
export const haltSignal = halting.signal;

/**
 * @param {string} type of the event by which the extension reaches into the page's own world
 * @returns {() => void} stops listening
 */
export function haltOn(type) {
  const halt = () => halting.abort(new Error("The call was cancelled."));
  addEventListener(type, halt);
  return () => removeEventListener(type, halt);
}
