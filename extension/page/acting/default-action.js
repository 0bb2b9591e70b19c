import { shadowRootOf } from "../seeing/tree.js";

// A check box whose click is prevented gets its old state back only afterwards.
const ALWAYS = "input, label";
const UNLESS_PREVENTED = `a, area, select, summary, audio, video, [form], [popovertarget], [commandfor],
  form button:not([type=button])`;

/** Whether the browser may do more for a click once its listeners have run. @param {Event} click */
export function hasDefaultAction(click) {
  const active = click.defaultPrevented ? ALWAYS : `${ALWAYS}, ${UNLESS_PREVENTED}`;
  // The path leaves out what is inside a closed root.
  return click
    .composedPath()
    .some((node) => node instanceof Element && (node.matches(active) || shadowRootOf(node)?.mode === "closed"));
}
