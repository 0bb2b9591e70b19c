import { shadowRootOf } from "../seeing/tree.js";

const NOT_TYPED_IN = /^(button|checkbox|file|hidden|image|radio|reset|submit)$/;

/** @type {HTMLElement | undefined} */
let setAside;

/** The innermost element that has this document's focus. */
export function focusedElement() {
  let element = document.activeElement ?? document.documentElement;
  for (let inner = shadowRootOf(element)?.activeElement; inner; inner = shadowRootOf(element)?.activeElement) {
    element = inner;
  }
  return /** @type {HTMLElement} */ (element);
}

/** Where a key press with no element goes. */
export function keyboardTarget() {
  const focused = focusedElement();
  const target = focused === document.body && setAside?.isConnected ? setAside : focused;
  setAside = undefined;
  return target;
}

/** Blurs the focused field, which closes a password manager's menu, but keeps it as the keyboard's target. */
export function setFocusAside() {
  const element = focusedElement();
  if (element === document.body) return false;
  setAside = element;
  blur();
  return true;
}

export function blur() {
  const element = focusedElement();
  if (element === document.body) return;
  element.blur();
  if (!document.hasFocus()) announce(element, "blur", "focusout");
}

/**
 * Moves the focus. A page in the background hears nothing of that from the browser, so it is told here.
 * @param {HTMLElement} element
 */
export function focus(element) {
  const before = focusedElement();
  if (before === element) return;
  element.focus({ preventScroll: true });
  if (document.hasFocus() || focusedElement() === before) return;
  if (before !== document.body) announce(before, "blur", "focusout");
  announce(element, "focus", "focusin");
}

/**
 * @param {Element} element
 * @param {string} type
 * @param {string} bubblingType
 */
function announce(element, type, bubblingType) {
  element.dispatchEvent(new FocusEvent(type, { composed: true }));
  element.dispatchEvent(new FocusEvent(bubblingType, { composed: true, bubbles: true }));
}

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export function isField(element) {
  return (
    element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !NOT_TYPED_IN.test(element.type))
  );
}

/** @param {Element} element */
export function isEditable(element) {
  return isField(element) || (element instanceof HTMLElement && element.isContentEditable);
}

/**
 * A form's fields shadow its properties, and hotels do name one "children".
 * @param {Element | ShadowRoot} parent
 */
export function childElements(parent) {
  return [...parent.childNodes].filter((node) => node instanceof Element);
}

/**
 * The element that Tab, or Shift+Tab, leads to.
 * @param {Element} from
 * @param {1 | -1} step
 */
export function nextTabStop(from, step) {
  const scope = from.closest(":modal") ?? document.documentElement;
  const stops = [...descendants(scope)].filter((element) => element === from || isTabStop(element));
  const order = (/** @type {HTMLElement} */ { tabIndex }) => (tabIndex > 0 ? tabIndex : 2 ** 15);
  stops.sort((a, b) => order(a) - order(b));
  return stops.at((stops.indexOf(/** @type {HTMLElement} */ (from)) + step) % stops.length);
}

/**
 * @param {Element | ShadowRoot} parent
 * @returns {Generator<HTMLElement>}
 */
function* descendants(parent) {
  const slotted = parent instanceof HTMLSlotElement ? parent.assignedElements({ flatten: true }) : undefined;
  for (const child of slotted ?? childElements(parent)) {
    yield/** @type {HTMLElement} */ (child);
    yield* descendants(shadowRootOf(child) ?? child);
  }
}

/** @param {HTMLElement} element */
function isTabStop(element) {
  const editor = element.isContentEditable && !element.parentElement?.isContentEditable;
  if (element.tabIndex < 0 && (!editor || element.hasAttribute("tabindex"))) return false;
  if (element.matches(":disabled, [inert], [inert] *, a:not([href], [tabindex])")) return false;
  return element.checkVisibility({ visibilityProperty: true });
}
