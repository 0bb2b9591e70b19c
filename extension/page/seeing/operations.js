import { findElement } from "../elements.js";
import { awaitFrame, expectFrame, frameCorner, greetParent } from "./child-frames.js";
import { finishDrawing, waitsToDraw, whenParsed } from "./drawing.js";
import { canFindHandlers } from "./handlers.js";
import { markup } from "./markup.js";
import { boxOf, endPose, mask, reveal, viewport } from "./posing.js";
import { numberElements, snapshot } from "./snapshot.js";
import { isVisible } from "./tree.js";

/** @type {import("../main.js").Operations} */
export const seeingOperations = {
  awaitFrame,
  boxOf,
  endPose,
  expectFrame,
  finishDrawing,
  frameCorner,
  greetParent,
  markup,
  mask,
  numberElements,
  reveal,
  snapshot,
  viewport,
  find: (target) => ({ visible: isVisible(findElement(target)) }),
  async beginReading(_params, deadline) {
    await whenParsed(deadline);
    return { waitsToDraw: waitsToDraw(), findsHandlers: canFindHandlers() };
  },
};
