import { visibleText } from "./visible-text.js";

/**
 * Reads a table as a rectangle. A cell that spans is repeated, and header rows join into column names.
 * @param {HTMLTableElement} table
 * @returns {{ columns: string[], rows: (string | null)[][] }}
 */
export function readTable(table) {
  const shownRows = [...table.rows].filter((row) => row.cells.length > 0 && row.checkVisibility());
  const grid = spreadCells(shownRows);
  const isHeader = (/** @type {HTMLTableRowElement} */ row) =>
    row.parentElement === table.tHead || [...row.cells].every((cell) => cell.localName === "th" || !visibleText(cell));
  const headerRows = Math.max(
    0,
    shownRows.findIndex((row) => !isHeader(row)),
  );
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  const columns = Array.from({ length: width }, (_, x) => {
    const levels = new Set(grid.slice(0, headerRows).map((row) => row[x]));
    return [...levels].filter(Boolean).join(" ") || `column_${x + 1}`;
  });
  const rows = grid.slice(headerRows).map((row) => columns.map((_, x) => row[x] || null));
  return { columns, rows: rows.filter((row) => row.some(Boolean)) };
}

/** @param {HTMLTableRowElement[]} rows */
function spreadCells(rows) {
  /** @type {string[][]} */
  const grid = rows.map(() => []);
  rows.forEach((row, y) => {
    let x = 0;
    for (const cell of row.cells) {
      while (grid[y][x] !== undefined) x++;
      const text = visibleText(cell);
      for (let down = y; down < y + (cell.rowSpan || rows.length); down++) {
        if (rows[down]?.parentElement !== row.parentElement) break;
        for (let across = 0; across < cell.colSpan; across++) grid[down][x + across] = text;
      }
      x += cell.colSpan;
    }
  });
  return grid;
}
