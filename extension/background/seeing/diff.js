/**
 * The lines that went and came, in the page's order, marked "- " and "+ ". A line that only moved is not a change.
 * @param {string[]} before
 * @param {string[]} after
 */
export function changedLines(before, after) {
  const gone = unmatched(before, after);
  const come = unmatched(after, before);
  const changes = [];
  for (let old = 0, now = 0; old < before.length || now < after.length; ) {
    if (gone[old]) changes.push(`- ${before[old++].trimStart()}`);
    else if (come[now]) changes.push(`+ ${after[now++].trimStart()}`);
    else [old, now] = [old + 1, now + 1];
  }
  return changes;
}

/**
 * @param {string[]} lines
 * @param {string[]} others
 */
function unmatched(lines, others) {
  /** @type {Map<string, number>} */
  const spare = new Map();
  for (const line of others) spare.set(line, (spare.get(line) ?? 0) + 1);
  return lines.map((line) => {
    const count = spare.get(line) ?? 0;
    spare.set(line, count - 1);
    return count <= 0;
  });
}
