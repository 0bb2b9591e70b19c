/**
 * The elements that repeat a secret field's value, which no reading shows. secret-fields.js finds them.
 * @type {Set<Element>}
 */
export const concealed = new Set();
