import { pageScreenshot } from "./screenshot.js";
import { pageSnapshot } from "./snapshot.js";
import { pageMarkup } from "./text.js";

/** @type {import("../main.js").Methods} */
export const seeingMethods = {
  "page.markup": pageMarkup,
  "page.screenshot": pageScreenshot,
  "page.snapshot": pageSnapshot,
};
