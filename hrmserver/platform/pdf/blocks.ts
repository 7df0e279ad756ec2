/** Reads the editor's HTML into what a page can hold. Nothing in it is fetched, and pictures are left out. */
import { parseDocument } from 'htmlparser2';
import type { Text } from '@/lib/common/locale';
import { badValue } from '../refusal';

/** Room that is left for what comes later. In HTML it is `<place name="seal"></place>`. */
export const PLACE_NAMES = ['seal', 'signature', 'signedOn'] as const;
export type PlaceName = (typeof PLACE_NAMES)[number];

export interface Style {
  size: number;
  isBold?: boolean;
  isItalic?: boolean;
  isUnderlined?: boolean;
  isStruck?: boolean;
  /** Both as `#rrggbb`. */
  colour?: string;
  fill?: string;
}

export interface Run {
  text: string;
  style: Style;
  place?: PlaceName;
}

export interface Paragraph {
  runs: Run[];
  /** The share of a line's spare room that goes before it. */
  align: number;
  indent: number;
  /** A list's bullet or number. */
  marker?: string;
  isHeading?: boolean;
}

export interface Cell {
  paragraphs: Paragraph[];
  row: number;
  column: number;
  rows: number;
  columns: number;
  fill?: string;
}

export type Block = Paragraph | { cells: Cell[] } | { isRule: true };

type Node = ReturnType<typeof parseDocument>['children'][number];
type Element = Extract<Node, { attribs: object }>;

interface Setting extends Omit<Paragraph, 'runs' | 'marker'> {
  style: Style;
  depth: number;
}

const [DEEPEST, MOST_COLUMNS] = [40, 20];
const [INDENT, DEEPEST_INDENT] = [22, 132];
const HEADINGS: Record<string, number> = { h1: 18, h2: 13, h3: 12, h4: 11, h5: 11, h6: 11 };
const MARKS: Record<string, Partial<Style>> = {
  strong: { isBold: true },
  b: { isBold: true },
  th: { isBold: true },
  em: { isItalic: true },
  i: { isItalic: true },
  u: { isUnderlined: true },
  s: { isStruck: true },
};
const IS_BLOCK = /^(p|div|h[1-6]|li|ul|ol|blockquote|pre|tr)$/;

const TOO_INTRICATE: Text = {
  zh: `内容最多嵌套 ${DEEPEST} 层，表格最多 ${MOST_COLUMNS} 列`,
  en: `The text can be nested ${DEEPEST} deep, and a table can have ${MOST_COLUMNS} columns`,
};

const isElement = (node: Node): node is Element => 'attribs' in node;

const cssOf = ({ attribs }: Element, name: string): string =>
  new RegExp(`(?:^|;)\\s*${name}\\s*:([^;]*)`).exec(attribs.style ?? '')?.[1]?.trim() ?? '';

function colourOf(css: string): string | undefined {
  const parts = /^rgb\((\d{1,3}), ?(\d{1,3}), ?(\d{1,3})\)$/.exec(css)?.slice(1);
  const hex = parts?.map((part) => Math.min(255, Number(part)).toString(16).padStart(2, '0'));
  return hex ? `#${hex.join('')}` : /^#[\da-f]{6}$/i.exec(css)?.[0];
}

function settingIn(element: Element, outer: Setting): Setting {
  const { name } = element;
  if (outer.depth >= DEEPEST) throw badValue('html', TOO_INTRICATE);
  const [, number, unit] = /^([\d.]+)(px|pt)$/.exec(cssOf(element, 'font-size')) ?? [];
  const asked = Number(number) * (unit === 'px' ? 0.75 : 1);
  const heading = /^h[1-6]$/.test(name) ? HEADINGS[name] : undefined;
  const align = ['left', 'center', 'right'].indexOf(cssOf(element, 'text-align'));
  const isIndented = ['ul', 'ol', 'blockquote'].includes(name);
  return {
    depth: outer.depth + 1,
    align: align < 0 ? outer.align : align / 2,
    indent: Math.min(DEEPEST_INDENT, outer.indent + (isIndented ? INDENT : 0)),
    isHeading: outer.isHeading ?? (heading ? true : undefined),
    style: {
      ...outer.style,
      ...MARKS[name],
      ...(heading && { isBold: true }),
      size: asked ? Math.max(6, Math.min(36, asked)) : (heading ?? outer.style.size),
      colour: colourOf(cssOf(element, 'color')) ?? outer.style.colour,
      fill: (name === 'span' && colourOf(cssOf(element, 'background-color'))) || outer.style.fill,
    },
  };
}

function cellsOf(table: Element, setting: Setting): Cell[] {
  const within = (parent: Element): Element[] => parent.children.filter(isElement);
  const rows = within(table)
    .flatMap((child) => (child.name === 'tr' ? child : within(child)))
    .filter(({ name }) => name === 'tr');
  /** For each column, the first row in which it is free. */
  const freeFrom: number[] = [];
  return rows.flatMap((tr, row) => {
    let column = 0;
    return within(tr).map((td) => {
      const span = (name: string): number => Math.max(1, parseInt(td.attribs[name] ?? '') || 1);
      while ((freeFrom[column] ?? 0) > row) column++;
      const cell: Cell = {
        ...{ row, column },
        rows: Math.min(span('rowspan'), rows.length - row),
        columns: span('colspan'),
        fill: colourOf(cssOf(td, 'background-color')) ?? (td.name === 'th' ? '#f2f3f5' : undefined),
        paragraphs: read(td.children, settingIn(td, { ...setting, indent: 0 })).flatMap((block) => {
          if ('cells' in block) return block.cells.flatMap(({ paragraphs }) => paragraphs);
          return 'runs' in block ? block : [];
        }),
      };
      if (column + cell.columns > MOST_COLUMNS) throw badValue('html', TOO_INTRICATE);
      while (column < cell.column + cell.columns) freeFrom[column++] = row + cell.rows;
      return cell;
    });
  });
}

function read(nodes: Node[], outermost: Setting): Block[] {
  const blocks: Block[] = [];
  let open: Paragraph | undefined;
  let marker: string | undefined;
  const write = ({ style, align, indent, isHeading }: Setting, run: Omit<Run, 'style'>): void => {
    if (!open) blocks.push((open = { runs: [], align, indent, isHeading, marker }));
    marker = undefined;
    open.runs.push({ ...run, style });
  };

  function visit(node: Node, outer: Setting): void {
    if (node.nodeType === 3 && (open || /[^ \t\r\n]/.test(node.data)))
      write(outer, {
        text: node.data.replace(/[\t\r\n\u00a0]/g, ' ').replace(/\p{Cc}|\p{Cf}/gu, ''),
      });
    if (!isElement(node) || ['script', 'style'].includes(node.name)) return;
    const { name, attribs, children } = node;
    const setting = settingIn(node, outer);
    const place = name === 'place' && PLACE_NAMES.find((one) => one === attribs.name);
    if (place) return write(setting, { text: '', place });
    if (name === 'br') return write(setting, { text: '\n' });
    if (name === 'table' || name === 'hr') {
      open = undefined;
      blocks.push(name === 'hr' ? { isRule: true } : { cells: cellsOf(node, setting) });
      return;
    }
    if (IS_BLOCK.test(name)) open = undefined;
    let count = parseInt(attribs.start ?? '') || 1;
    for (const child of children) {
      if (isElement(child) && child.name === 'li') marker = name === 'ol' ? `${count++}.` : '·';
      visit(child, setting);
    }
    if (IS_BLOCK.test(name)) open = undefined;
  }

  for (const node of nodes) visit(node, outermost);
  return blocks;
}

export const blocksOf = (html: string): Block[] =>
  read(parseDocument(html).children, { style: { size: 10.5 }, align: 0, indent: 0, depth: 0 });
