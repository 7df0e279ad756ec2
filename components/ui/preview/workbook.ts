import type { Unzipped } from 'fflate';
import { format, getFormatFromId, isDateFormat } from 'numfmt';
import { walkXml } from './walk-xml';

const DAYS_FROM_1900_TO_1904 = 1462;

/** A file gives these by number alone. They are as Excel has them in China (ECMA-376, 18.8.30). */
const CHINESE_FORMATS: [string, number[]][] = [
  ['yyyy"年"m"月"', [27, 36, 50, 52, 57]],
  ['m"月"d"日"', [28, 29, 51, 53, 54, 58]],
  ['yyyy"年"m"月"d"日"', [31]],
];

/** What the sheets of a workbook share. */
export interface Workbook {
  /** Without the hidden ones. */
  sheets: { name: string; xml?: Uint8Array }[];
  strings: string[];
  /** A number as a cell of this style shows it. */
  show: (value: number, style: number) => string;
}

/** A `t` under `rPh` is a pronunciation guide. */
export const isCellText = (open: string[]): boolean => open.at(-1) === 't' && open.at(-2) !== 'rPh';

function relationsOf(parts: Unzipped, path: string): { id: string; type: string; path: string }[] {
  const found: ReturnType<typeof relationsOf> = [];
  walkXml(parts[path.replace(/[^/]*$/, '_rels/$&.rels')], {
    element(_name, { Id: id, Type: type = '', Target: target }) {
      if (id && target)
        found.push({ id, type, path: new URL(target, `file:///${path}`).pathname.slice(1) });
    },
  });
  return found;
}

function readStrings(xml: Uint8Array | undefined): string[] {
  const strings: string[] = [];
  walkXml(xml, {
    element: (name) => void (name === 'si' && strings.push('')),
    text: (text, open) => void (isCellText(open) && (strings[strings.length - 1] += text)),
  });
  return strings;
}

/** The number format of each style. */
function readFormats(xml: Uint8Array | undefined): string[] {
  const codes = new Map(CHINESE_FORMATS.flatMap(([code, ids]) => ids.map((id) => [id, code])));
  const ids: number[] = [];
  walkXml(xml, {
    element(_name, { numFmtId = 0, formatCode = 'General' }, open) {
      if (open.at(-1) === 'numFmts') codes.set(Number(numFmtId), formatCode);
      if (open.at(-1) === 'cellXfs') ids.push(Number(numFmtId));
    },
  });
  return ids.map((id) => {
    const code = codes.get(id) ?? getFormatFromId(id, 'zh-CN');
    // It stands for the computer's own long date.
    return /^\[\$-(F800|x-sysdate)]/i.test(code)
      ? 'yyyy"年"m"月"d"日"'
      : code.replace('上午/下午', 'AM/PM');
  });
}

function showNumber(value: number, code: string, daysToAdd: number): string {
  // Excel keeps 15 digits. It would shorten a long one to fit its column, which here can widen.
  const plain = String(Number(value.toPrecision(15)));
  if (/^(General|@|)$/i.test(code)) return plain;
  try {
    const isDay = isDateFormat(code) && /[yd]/i.test(code);
    return format(code, value + (isDay ? daysToAdd : 0), { locale: 'zh-CN' }).trim();
  } catch {
    return plain;
  }
}

export function readWorkbook(parts: Unzipped): Workbook {
  const path =
    relationsOf(parts, '').find(({ type }) => type.endsWith('/officeDocument'))?.path ?? '';
  const relations = relationsOf(parts, path);
  const partOf = (kind: string): Uint8Array | undefined =>
    parts[relations.find(({ type }) => type.endsWith(`/${kind}`))?.path ?? ''];

  const sheets: Workbook['sheets'] = [];
  let daysToAdd = 0;
  walkXml(parts[path], {
    element(element, attributes) {
      const { name = '', state = 'visible', date1904 } = attributes;
      if (date1904 === '1' || date1904 === 'true') daysToAdd = DAYS_FROM_1900_TO_1904;
      if (element !== 'sheet' || state !== 'visible') return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      sheets.push({ name, xml: parts[relations.find((one) => one.id === id)?.path ?? ''] });
    },
  });
  const formats = readFormats(partOf('styles'));
  return {
    sheets,
    strings: readStrings(partOf('sharedStrings')),
    show: (value, style) => showNumber(value, formats[style] ?? '', daysToAdd),
  };
}
