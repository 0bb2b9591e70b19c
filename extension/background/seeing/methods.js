/** @type {import("../main.js").Methods} */
export const seeingMethods = {};
