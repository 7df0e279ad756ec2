/** Lays paragraphs and tables out on pages. */
import { linesOf, unbrokenWidth } from './lines.mjs';

/**
 * @typedef {import('./blocks').Cell} Cell
 * @typedef {import('./lines.mjs').Item} Item
 * @typedef {import('./lines.mjs').Strip} Strip
 * @typedef {import('./lines.mjs').Measure} Measure
 */

const [PADDING, RULE, RULE_COLOUR] = [5, 0.5, '#8f959e'];
const [GAP, GAP_BEFORE_HEADING] = [4, 8];

/** A row that is taller may run on to the next page, in slices. */
const [TALLEST_WHOLE, SLICE] = [300, 18.375];

/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);

/** @type {(items: Item[], left: number, top: number) => Item[]} */
const moved = (items, left, top) =>
  items.map((item) => ({ ...item, left: item.left + left, top: item.top + top }));

/**
 * Narrow columns get what their text needs, and the others share the rest.
 * @type {(cells: Cell[], room: number, measure: Measure) => number[]}
 */
function columnWidths(cells, room, measure) {
  /** @type {number[]} */
  const needed = [];
  for (const { column, columns, paragraphs } of cells) {
    const width = paragraphs.reduce((most, one) => Math.max(most, unbrokenWidth(one, measure)), 30);
    for (let at = column; at < column + columns; at++)
      needed[at] = Math.max(needed[at] ?? 0, width / columns + 2 * PADDING);
  }
  const wanted = Array.from(needed, (width = 0) => width);
  if (sum(wanted) <= room) return wanted.map((width) => (width * room) / sum(wanted));
  let [left, widest] = [room, room];
  for (const [at, width] of wanted.toSorted((one, other) => one - other).entries()) {
    widest = left / (wanted.length - at);
    if (width > widest) break;
    left -= width;
  }
  return wanted.map((width) => Math.min(width, widest));
}

/** @type {(strip: Strip) => Strip[]} */
function sliced({ height, items }) {
  if (height <= TALLEST_WHOLE) return [{ height, items }];
  const count = Math.ceil(height / SLICE);
  /** @type {Strip[]} */
  const slices = Array.from({ length: count }, (_, at) => ({
    height: Math.min(SLICE, height - at * SLICE),
    items: [],
  }));
  for (const item of items) {
    const end = item.style ? item.top + 0.01 : item.top + item.height;
    for (let at = Math.floor(item.top / SLICE); at * SLICE < end; at++) {
      const top = Math.max(0, item.top - at * SLICE);
      const own = item.style ? item.height : Math.min(SLICE, end - at * SLICE) - top;
      slices[at]?.items.push({ ...item, top, height: own });
    }
  }
  return slices;
}

/**
 * Rows that no cell reaches out of.
 * @type {(cells: Cell[], widths: number[], measure: Measure) => Strip}
 */
function bandOf(cells, widths, measure) {
  const first = cells[0]?.row ?? 0;
  const filled = cells.map((cell) => {
    const width = sum(widths.slice(cell.column, cell.column + cell.columns));
    const lines = cell.paragraphs.flatMap((one) => linesOf(one, width - 2 * PADDING, measure));
    return { ...cell, row: cell.row - first, width, lines };
  });
  /** @type {number[]} */
  const heights = [];
  for (const { row, rows, lines } of filled.toSorted((one, other) => one.rows - other.rows)) {
    const needed = Math.max(SLICE, sum(lines.map(({ height }) => height))) + PADDING;
    const lacking = needed - sum(heights.slice(row, row + rows));
    heights[row + rows - 1] = (heights[row + rows - 1] ?? 0) + Math.max(0, lacking);
  }
  const items = filled.flatMap(({ row, rows, column, width, lines, fill }) => {
    const height = sum(heights.slice(row, row + rows));
    const edges = [
      { left: 0, top: 0, width, height: RULE },
      { left: 0, top: height - RULE, width, height: RULE },
      { left: 0, top: 0, width: RULE, height },
      { left: width, top: 0, width: RULE, height },
    ].map((edge) => ({ ...edge, fill: RULE_COLOUR }));
    let top = PADDING / 2;
    const written = lines.flatMap((line) =>
      moved(line.items, PADDING, (top += line.height) - line.height),
    );
    const own = [...(fill ? [{ left: 0, top: 0, width, height, fill }] : []), ...edges, ...written];
    return moved(own, sum(widths.slice(0, column)), sum(heights.slice(0, row)));
  });
  return { height: sum(heights) - RULE, items };
}

/** @type {(cells: Cell[], room: number, measure: Measure) => Strip[]} */
function tableStrips(cells, room, measure) {
  const widths = columnWidths(cells, room, measure);
  /** @type {Cell[][]} */
  const bands = [];
  let reach = 0;
  for (const cell of cells) {
    if (cell.row >= reach) bands.push([]);
    bands.at(-1)?.push(cell);
    reach = Math.max(reach, cell.row + cell.rows);
  }
  return bands.flatMap((band) => sliced(bandOf(band, widths, measure)));
}

/** @type {(block: import('./blocks').Block, room: number, measure: Measure) => Strip[]} */
function stripsOf(block, room, measure) {
  const gap = { height: GAP, items: [] };
  if ('cells' in block) return [...tableStrips(block.cells, room, measure), gap, gap];
  if ('isRule' in block)
    return [
      { height: 12, items: [{ left: 0, top: 6, width: room, height: RULE, fill: RULE_COLOUR }] },
    ];
  const lines = linesOf(block, room, measure);
  if (!block.isHeading) return [...lines, gap];
  return [{ height: GAP_BEFORE_HEADING, items: [] }, ...lines, { ...gap, staysWithNext: true }];
}

/**
 * Each page's items.
 * @type {(blocks: import('./blocks').Block[], area: import('./lines.mjs').Box, measure: Measure) => Item[][]}
 */
export function layOut(blocks, area, measure) {
  const strips = blocks.flatMap((block) => stripsOf(block, area.width, measure));
  /** @type {Item[][]} */
  const pages = [[]];
  let top = 0;
  for (const [at, strip] of strips.entries()) {
    let needed = strip.height;
    for (let next = at; strips[next]?.staysWithNext && next < at + 6; next++)
      needed += strips[next + 1]?.height ?? 0;
    if (top > 0 && top + needed > area.height && strip.items.length > 0) {
      pages.push([]);
      top = 0;
    }
    pages.at(-1)?.push(...moved(strip.items, area.left, area.top + top));
    top += strip.height;
  }
  return pages;
}
