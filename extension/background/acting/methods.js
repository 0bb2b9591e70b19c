import { arrive } from "./arrive.js";
import { click, fill, hover, press, scroll, select } from "./input.js";
import { answerDialog, closeTab, goBack, goTo, reload } from "./travel.js";
import { wait } from "./wait.js";

/** @type {import("../main.js").Methods} */
export const actingMethods = {
  "page.arrive": arrive,
  "page.back": goBack,
  "page.click": click,
  "page.dialog": answerDialog,
  "page.fill": fill,
  "page.goto": goTo,
  "page.hover": hover,
  "page.press": press,
  "page.reload": reload,
  "page.scroll": scroll,
  "page.select": select,
  "page.wait": wait,
  "tabs.close": closeTab,
};
