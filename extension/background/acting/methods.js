/** @type {import("../main.js").Methods} */
export const actingMethods = {};
