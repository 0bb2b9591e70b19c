// Text that style sheets put before and after an element.
import { shadowRootOf, styleOf } from "./tree.js";

const MAX_RULES_READ = 200;

/** @type {boolean | undefined} */
let possibleNow;

/** Asking about each element's pseudo-elements is slow, so one task first looks whether any rule could make one. */
function isPossible() {
  if (possibleNow === undefined) {
    possibleNow = [...document.styleSheets, ...document.adoptedStyleSheets].some(mayGenerate);
    queueMicrotask(() => {
      possibleNow = undefined;
    });
  }
  return possibleNow;
}

/** @param {CSSStyleSheet} sheet */
function mayGenerate(sheet) {
  try {
    const rules = sheet.cssRules;
    return rules.length > MAX_RULES_READ || [...rules].some(({ cssText }) => /:(before|after)|@import/i.test(cssText));
  } catch {
    // Another origin's rules cannot be read.
    return true;
  }
}

/**
 * @param {Element} element
 * @param {string} text what is between the two
 */
export function withGeneratedText(element, text) {
  if (!isPossible() && !isStyledByShadow(element)) return text;
  return generatedText(element, "::before") + text + generatedText(element, "::after");
}

/**
 * @param {Element} element
 * @param {string} pseudo
 */
function generatedText(element, pseudo) {
  const style = styleOf(element, pseudo);
  const { content } = style;
  if (content === "none") return "";
  // With alternative text, as in `"★" / "Favourite"`, the last string is the one to read.
  const [, literal] = /"((?:[^"\\]|\\.)*)"$/.exec(content) ?? [];
  if (!literal || style.display === "none") return "";
  // Icon fonts draw private-use characters, which mean nothing as text.
  const text = literal.replace(/\\[\da-f]{1,6} ?/g, " ").replace(/\\(.)|\p{Co}/gu, "$1");
  return style.display === "inline" ? text : ` ${text} `;
}

/** @param {Element} element */
function isStyledByShadow(element) {
  return !document.contains(element) || element.assignedSlot !== null || shadowRootOf(element) !== null;
}
