import type * as z from 'zod';
import { dayAfter } from '@/lib/common/days';
import type { Text } from '@/lib/common/locale';
import { withSign } from '@/lib/common/money';
import { allowedFor, isOver } from '@/lib/contract/claim-rules';
import type { claimForm, ownCategory } from '@/lib/contract/claims';
import { faultOfInvoice, keyOfInvoice, plainDigits } from './invoice';

type Typed = z.output<typeof claimForm>['lines'][number];
type OwnCategory = z.output<typeof ownCategory>;

export interface ReadLine extends Typed {
  category: OwnCategory;
  allowed: string | null;
  invoiceKey: string | null;
}

/** The line's place, its field, and what is wrong. */
export type LineFault = [at: number, field: keyof Typed, fault: Text];

interface Setting {
  categories: OwnCategory[];
  today: string;
  /** The day of its first submission, so that a return makes no expense too old. */
  claimedOn: string;
  maxAgeDays: number;
}

type Rule = (line: ReadLine, earlier: ReadLine[], setting: Setting) => [keyof Typed, Text] | false;

const RULES: Rule[] = [
  ({ day }, _, { today }) =>
    day > today && ['day', { zh: '日期不能晚于今天', en: 'The date cannot be after today' }],

  ({ day }, _, { claimedOn, maxAgeDays }) =>
    day < dayAfter(claimedOn, -maxAgeDays) && [
      'day',
      {
        zh: `只能报销 ${maxAgeDays} 天内的费用`,
        en: `An expense must be claimed within ${maxAgeDays} days`,
      },
    ],

  ({ amount, allowed, category }) =>
    category.isStrict &&
    isOver(amount, allowed) && [
      'amount',
      {
        zh: `最多可报 ${withSign(allowed ?? '')}`,
        en: `The most for this is ${withSign(allowed ?? '')}`,
      },
    ],

  ({ amount, allowed, description }) =>
    isOver(amount, allowed) &&
    !description && [
      'description',
      { zh: '超出标准，请说明原因', en: 'It is over the limit; say why' },
    ],

  (line) =>
    (line.category.needsInvoice || line.invoiceNo + line.invoiceCode !== '') &&
    (faultOfInvoice(line) ?? false),

  ({ invoiceKey }, earlier) =>
    invoiceKey !== null &&
    earlier.some((other) => other.invoiceKey === invoiceKey) && [
      'invoiceNo',
      { zh: '这张发票已在本单的另一项中', en: 'This invoice is on another line of this claim' },
    ],

  ({ category, files }) =>
    category.needsInvoice &&
    files.length === 0 && [
      'files',
      { zh: '请上传发票或照片', en: 'Attach the invoice, or a photo of it' },
    ],
];

export function readLines(
  typed: Typed[],
  setting: Setting,
): { lines: ReadLine[]; faults: LineFault[] } {
  const [lines, faults]: [ReadLine[], LineFault[]] = [[], []];
  for (const [at, given] of typed.entries()) {
    const category = setting.categories.find(({ id }) => id === given.categoryId);
    if (!category) {
      faults.push([
        at,
        'categoryId',
        { zh: '这个类别已停用', en: 'That category is no longer in use' },
      ]);
      continue;
    }
    const invoice = {
      invoiceNo: plainDigits(given.invoiceNo),
      invoiceCode: plainDigits(given.invoiceCode),
    };
    const line = {
      ...given,
      ...invoice,
      category,
      quantity: category.unit === 'line' ? 1 : given.quantity,
      allowed: allowedFor(category, given) || null,
      invoiceKey: keyOfInvoice(invoice),
    };
    for (const rule of RULES) {
      const fault = rule(line, lines, setting);
      if (fault) faults.push([at, ...fault]);
    }
    lines.push(line);
  }
  return { lines, faults };
}
