// The text that a person sees: no style sheets, hidden parts or zero-width characters.

/** @param {string} text */
export function tidyText(text) {
  // The zero-width joiner stays, because emoji and several scripts need it.
  return text
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** @param {Element} element */
function renderedText(element) {
  // innerText falls back to raw text, style sheets and all, on an element that is not drawn.
  if (
    element instanceof HTMLElement &&
    (element.checkVisibility() || getComputedStyle(element).display === "contents")
  ) {
    return element.innerText;
  }
  return element instanceof HTMLElement ? "" : (element.textContent ?? "");
}

/** @param {Element} element */
export function visibleText(element) {
  return tidyText(renderedText(element));
}

/** @param {Element} element */
export function visibleLines(element) {
  return renderedText(element).split("\n").map(tidyText).filter(Boolean);
}
