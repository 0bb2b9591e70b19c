// Follows what the user oversees, so that the badge and the question window are right while no popup is open.
import { askService, linkState, watchLinkState } from "../link.js";
import { showStatus } from "./badge.js";
import { showQuestions } from "./question-window.js";

let latest = Promise.resolve();
let queued = false;

watchLinkState(controlChanged);

/** Updates run one at a time, or two questions that come together would open two windows. */
export function controlChanged() {
  if (queued) return;
  queued = true;
  latest = latest.then(update).catch(console.warn);
}

async function update() {
  queued = false;
  const control = linkState().connected ? await askService("control.get", {}).catch(() => undefined) : undefined;
  const questions = control?.questions ?? [];
  await showStatus({ connected: Boolean(control?.ok), stopped: control?.stopped, questions: questions.length });
  await showQuestions(questions);
}
