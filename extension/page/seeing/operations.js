import { findElement } from "../elements.js";
import { awaitFrame, expectFrame, frameCorner, greetParent } from "./child-frames.js";
import { isVisible } from "./tree.js";

/** @type {import("../main.js").Operations} */
export const seeingOperations = {
  awaitFrame,
  expectFrame,
  frameCorner,
  greetParent,
  find: (target) => ({ visible: isVisible(findElement(target)) }),
};
