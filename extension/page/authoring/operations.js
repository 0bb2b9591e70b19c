import { savePage } from "./save.js";
import { pageStructure } from "./structure.js";

/** @type {import("../main.js").Operations} */
export const authoringOperations = { "authoring.save": savePage, "authoring.structure": pageStructure };
