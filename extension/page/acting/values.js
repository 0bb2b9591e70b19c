// Scripts set fields with no event and no change to the markup, so only a comparison shows it.

/** @param {Element} field */
function stateOf(field) {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ index }) => index).join();
  const { type, checked, value } = /** @type {HTMLInputElement} */ (field);
  return type === "checkbox" || type === "radio" ? checked : value;
}

/**
 * Notes the fields of an element's page, and returns a function that names the ways in which they differ since.
 * @param {Element} element
 */
export function noteValues(element) {
  const roots = new Set([document, /** @type {Document | ShadowRoot} */ (element.getRootNode())]);
  const before = [...roots]
    .flatMap((root) => [...root.querySelectorAll("input:not([type=hidden]), textarea, select")])
    .map((field) => ({ field, was: stateOf(field) }));
  return () =>
    before
      .filter(({ field, was }) => stateOf(field) !== was)
      .map(({ was }) => (typeof was === "boolean" ? "checked" : "value"));
}
