// The way up from an element in the tree as it is drawn: through slots and shadow roots.

/**
 * @param {Element} element
 * @returns {Element | null}
 */
export function parentOf({ assignedSlot, parentElement, parentNode }) {
  return assignedSlot ?? parentElement ?? (parentNode instanceof ShadowRoot ? parentNode.host : null);
}

/** The element and all that holds it, innermost first. @param {Element} element */
export function lineOf(element) {
  const line = [];
  for (let /** @type {Element | null} */ node = element; node; node = parentOf(node)) line.push(node);
  return line;
}
