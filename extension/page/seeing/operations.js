/** @type {import("../main.js").Operations} */
export const seeingOperations = {};
