import { shadowRootOf } from "../seeing/tree.js";

// A check box whose click is prevented gets its old state back only afterwards.
const ALWAYS = "input, label";
const UNLESS_PREVENTED = "a, area, select, summary, audio, video, [popovertarget], [commandfor]";

/** Whether the browser may do more for a click once its listeners have run. @param {Event} click */
export function hasDefaultAction(click) {
  const acts = (/** @type {Element} */ element) =>
    element.matches(ALWAYS) || (!click.defaultPrevented && (element.matches(UNLESS_PREVENTED) || worksForm(element)));
  // The path leaves out what is inside a closed root.
  return click
    .composedPath()
    .some((node) => node instanceof Element && (acts(node) || shadowRootOf(node)?.mode === "closed"));
}

/** A button's form need not be around it, even without a form attribute. @param {Element} element */
function worksForm(element) {
  return element instanceof HTMLButtonElement && element.form !== null && element.type !== "button";
}
