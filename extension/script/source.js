// What the runtime does about the script's own source: stopping its loops, and pointing at its lines.

/**
 * The service makes every loop condition call tick.
 * @param {number} deadline
 */
export function makeLoopGuard(deadline) {
  let turns = 0;
  let expired = false;
  return {
    tick() {
      // Reading the clock on every turn would slow tight loops, and only on every 256th would miss slow ones.
      if (++turns < 10_000 || turns % 256 === 0) expired ||= Date.now() > deadline;
      if (expired) throw new Error("The deadline has passed.");
      return true;
    },
    /** Lets functions that the script left in the page go on looping. */
    finish() {
      deadline = Number.POSITIVE_INFINITY;
    },
  };
}

/**
 * @param {any} thrown
 * @param {number} lines how many lines the script has; the runtime's come after them
 * @returns {{ message: string, line?: number }}
 */
export function describeThrown(thrown, lines) {
  if (typeof thrown?.message !== "string") return { message: `${thrown}`.slice(0, 1000) };
  const frames = [...`${thrown.stack}`.matchAll(/pillion-script\.js:(\d+)/g)];
  return {
    message: `${thrown.name ?? "Error"}: ${thrown.message}`.slice(0, 1000),
    line: frames.map((frame) => Number(frame[1])).find((line) => line <= lines),
  };
}
