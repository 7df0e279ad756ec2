import type * as z from 'zod';
import type { Locale, Text } from '@/lib/common/locale';
import type { Basis, itemForm } from '@/lib/contract/pay-schemes';
import { VARIABLE_NAMES, type Variable } from '@/lib/contract/pay-words';
import { FormulaError, parseFormula, type Formula } from './formula';

export interface Item extends z.output<typeof itemForm> {
  id: number;
  key: string | null;
}

/** By id, as text, in the order of a slip. */
export type Items = Map<string, Item>;

export interface SchemeLine {
  itemId: number;
  /** When stored, it names things by key, as `[wage]` or `[12]`, so that renaming breaks none. */
  formula: string;
}

export interface Scheme {
  basis: Basis;
  sickPercent: string;
  coverDay: number;
  /** By the item's id. */
  formulas: Map<string, Formula & { text: Text }>;
}

/** The items and schemes that a run works with. */
export interface Book {
  items: Items;
  schemes: Map<number, Scheme>;
}

export const isVariable = (key: string): key is Variable => Object.hasOwn(VARIABLE_NAMES, key);

export const textOf = ({ name, nameEn }: Pick<Item, 'name' | 'nameEn'>): Text => ({
  zh: name,
  en: nameEn || name,
});

export function nameOfKey(items: Items, key: string): Text {
  return isVariable(key)
    ? VARIABLE_NAMES[key]
    : textOf(items.get(key) ?? { name: key, nameEn: '' });
}

export function wordFormula(formula: Formula, items: Items, locale: Locale): string {
  return formula.word((key) => nameOfKey(items, key)[locale]);
}

export const readStored = (formula: string): Formula => parseFormula(formula, (key) => key);

export function formulasOf(lines: SchemeLine[], items: Items): Scheme['formulas'] {
  return new Map(
    lines.map((line) => {
      const formula = readStored(line.formula);
      const text = { zh: wordFormula(formula, items, 'zh'), en: wordFormula(formula, items, 'en') };
      return [String(line.itemId), { ...formula, text }];
    }),
  );
}

const plain = (name: string): string => name.normalize('NFKC').toLowerCase().replace(/\s/g, '');

function keysByName(items: Items): Map<string, string> {
  return new Map(
    [...items.keys(), ...Object.keys(VARIABLE_NAMES)].flatMap((key) => {
      const { zh, en } = nameOfKey(items, key);
      return [zh, en, ...(isVariable(key) ? [key] : [])].map((name) => [plain(name), key] as const);
    }),
  );
}

/** The way from `start` back to itself, if there is one. */
function cycleFrom(start: string, formulas: Map<string, Formula>): string[] | undefined {
  const seen = new Set<string>();
  const walk = (path: string[]): string[] | undefined => {
    for (const key of formulas.get(path.at(-1) ?? '')?.keys ?? []) {
      if (key === start) return [...path, key];
      if (seen.has(key)) continue;
      seen.add(key);
      const found = walk([...path, key]);
      if (found) return found;
    }
    return undefined;
  };
  return walk([start]);
}

export interface CheckedLine extends SchemeLine {
  fault?: { field: 'itemId' | 'formula'; text: Text };
}

/** Reads lines as they were typed, and gives each as it is stored, or with its fault. */
export function checkLines(typed: SchemeLine[], items: Items): CheckedLine[] {
  const keys = keysByName(items);
  const formulas = new Map<string, Formula>();
  const inScheme = typed.map(({ itemId }) => String(itemId));
  const named = (path: string[], locale: Locale): string =>
    path.map((key) => nameOfKey(items, key)[locale]).join(' → ');

  const read = typed.map((line, at): CheckedLine => {
    const key = String(line.itemId);
    const faulty = (field: 'itemId' | 'formula', text: Text): CheckedLine => ({
      ...line,
      fault: { field, text },
    });
    if (items.get(key)?.source !== 'formula')
      return faulty('itemId', {
        zh: '请选择按公式计算的项目',
        en: 'Choose an item that has a formula',
      });
    if (inScheme.indexOf(key) < at)
      return faulty('itemId', { zh: '方案中已有这个项目', en: 'The scheme has this item already' });
    try {
      const formula = parseFormula(line.formula, (name) => keys.get(plain(name)));
      const absent = formula.keys.find(
        (one) => items.get(one)?.source === 'formula' && !inScheme.includes(one),
      );
      if (absent)
        return faulty('formula', {
          zh: `“${named([absent], 'zh')}”不在这个方案中`,
          en: `“${named([absent], 'en')}” is not in this scheme`,
        });
      formulas.set(key, formula);
      return { ...line, formula: formula.word((one) => one) };
    } catch (error) {
      if (error instanceof FormulaError) return faulty('formula', error.text);
      throw error;
    }
  });

  return read.map((line) => {
    const cycle = line.fault ? undefined : cycleFrom(String(line.itemId), formulas);
    if (!cycle) return line;
    const text = {
      zh: `循环引用：${named(cycle, 'zh')}`,
      en: `It depends on itself: ${named(cycle, 'en')}`,
    };
    return { ...line, fault: { field: 'formula', text } };
  });
}
