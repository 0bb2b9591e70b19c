// A form's fields hide its members: with <input name=children>, form.children is that input. So the linker spells
// each member below with a closing $, and this file, which it puts first, gives that spelling its meaning.
// The prototypes are this isolated world's own, and no page sees them.

const MEMBERS = `
addEventListener animate append appendChild ariaExpanded ariaHasPopup ariaHidden ariaLabel ariaLevel ariaStates
ariaValueNow ariaValueText assignedSlot attributes baseURI blur checkValidity checkVisibility childElementCount
childNodes children classList className click clientHeight clientLeft clientTop clientWidth cloneNode closest
compareDocumentPosition contains contentEditable dataset dispatchEvent draggable elements firstChild firstElementChild
focus getAnimations getAttribute getAttributeNames getBoundingClientRect getClientRects getElementsByTagName getRootNode
hasAttribute hasAttributes hasChildNodes id inert innerHTML innerText isConnected isContentEditable lastChild
lastElementChild localName matches namespaceURI nextElementSibling nextSibling noValidate nodeName nodeType nodeValue
offsetHeight offsetLeft offsetParent offsetTop offsetWidth onclick onmousedown onpointerdown outerHTML ownerDocument
parentElement parentNode previousElementSibling previousSibling querySelector querySelectorAll removeAttribute
removeEventListener reportValidity requestSubmit scrollBy scrollHeight scrollIntoView scrollLeft scrollTo scrollTop
scrollWidth setAttribute shadowRoot style submit tabIndex tagName textContent title
`;

for (const name of MEMBERS.trim().split(/\s+/)) {
  // Whatever is no element answers with its own member.
  Object.defineProperty(Object.prototype, `${name}$`, {
    get() {
      return this[name];
    },
    set(value) {
      this[name] = value;
    },
  });
  for (const { prototype } of [EventTarget, Node, Element, HTMLElement, HTMLFormElement]) {
    const member = Object.getOwnPropertyDescriptor(prototype, name);
    if (member) Object.defineProperty(prototype, `${name}$`, { ...member, enumerable: false });
  }
}
