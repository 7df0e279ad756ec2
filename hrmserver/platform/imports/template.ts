import type { Locale, Text } from '@/lib/common/locale';
import type { Db } from '../database/database';
import type { SheetColumn } from '../sheets/read-sheet';
import type { Worksheet } from '../sheets/write-xlsx';

export interface TemplateColumn<Key extends string = string> extends SheetColumn<Key> {
  width: number;
  /** How to fill it in. */
  note?: Text;
}

export interface ImportTemplate {
  name: Text;
  columns: readonly TemplateColumn[];
  /** Those that follow them, and depend on the company's records. */
  moreColumns?: (db: Db) => Promise<TemplateColumn[]>;
}

/** Headings alone, and the notes on a sheet of their own, so that no example gets imported. */
export function sheetsOf({ name, columns }: ImportTemplate, locale: Locale): Worksheet[] {
  const headings = columns.map(({ title, required, width }) => ({
    title: title[locale] + (required ? '*' : ''),
    width,
  }));
  const notes = columns.flatMap(({ title, note }) => (note ? [[title[locale], note[locale]]] : []));
  const help = { zh: '填写说明', en: 'How to fill it in' }[locale];
  return [
    { name: name[locale], columns: headings, batches: [] },
    {
      name: help,
      columns: [
        { title: { zh: '列', en: 'Column' }[locale], width: 20 },
        { title: help, width: 110 },
      ],
      batches: [notes],
    },
  ];
}
