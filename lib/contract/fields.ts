import * as z from 'zod';
import type { Text } from '@/lib/common/locale';
import { isMailAddress } from '@/lib/common/mail-address';

/** Options for a `refine` whose failure `describeIssue` can word in either language. */
export function rule(text: Text): { error: string; params: { text: Text } } {
  return { error: text.en, params: { text } };
}

/** A whole number, sent as a number or, as in a query or a form, as its digits. */
export function integer(min: number, max: number): z.ZodType<number, string | number> {
  return z
    .union([z.number(), z.string()])
    .transform((value) => (/^-?\d+$/.test(String(value).trim()) ? Number(value) : Number.NaN))
    .pipe(z.int().min(min).max(max));
}

const LARGEST_INTEGER = 2 ** 31 - 1;

/** A number to the bundled server. The browser reads it as text, whichever way it was sent. */
export const id = integer(1, LARGEST_INTEGER);

/** Goes up by one with each save, so that a save over someone else's change can be refused. */
export const version = integer(1, LARGEST_INTEGER);

/** One line of optional text. */
export function line(max: number): z.ZodString {
  return z.string().trim().max(max);
}

export function requiredLine(max: number): z.ZodString {
  return line(max).min(1);
}

const BAD_ADDRESS = rule({ zh: '邮箱地址格式不正确', en: 'Is not a mail address' });
export const mailAddress = requiredLine(254).refine(isMailAddress, BAD_ADDRESS);
export const optionalMailAddress = line(254)
  .refine((value) => value === '' || isMailAddress(value), BAD_ADDRESS)
  .default('');

/** `yyyy-MM-dd HH:mm:ss` in the company's time zone. */
export const time = z.string();

function isRealDay(value: string): boolean {
  return z.iso.date().safeParse(value).success && value >= '1900' && value < '2200';
}

const BAD_DAY = rule({
  zh: '应为 1900 至 2199 年间的有效日期（yyyy-MM-dd）',
  en: 'Must be a real date from 1900 to 2199, as yyyy-MM-dd',
});

/** `yyyy-MM-dd`, a day of the company's calendar. */
export const day = z.string().min(1).refine(isRealDay, BAD_DAY);

/** The empty string is "none". */
export const optionalDay = z.string().refine((value) => value === '' || isRealDay(value), BAD_DAY);

export const month = z
  .string()
  .refine(
    (value) => isRealDay(`${value}-01`),
    rule({ zh: '应为 yyyy-MM 格式的月份', en: 'Must be a month, as yyyy-MM' }),
  );

const TIME_OF_DAY = /^( ([01]\d|2[0-3]):[0-5]\d:[0-5]\d)?$/;

/** One end of a period: a day, or a time on it. */
export const dayOrTime = z.string().refine(
  (value) =>
    z.iso.date().safeParse(value.slice(0, 10)).success &&
    value >= '1000' &&
    TIME_OF_DAY.test(value.slice(10)),
  rule({
    zh: '应为 yyyy-MM-dd 或 yyyy-MM-dd HH:mm:ss 格式的有效日期',
    en: 'Must be a real date, as yyyy-MM-dd or yyyy-MM-dd HH:mm:ss',
  }),
);

export const MAX_PAGE_SIZE = 1000;
const pageNumber = integer(1, 1_000_000);
const pageSize = integer(1, MAX_PAGE_SIZE);

/** How most lists are asked for a page. */
export const paging = { page: pageNumber.default(1), limit: pageSize.default(20) };

/** How mail lists are. `pageStart` is a page number too, from 1. */
export const mailPaging = { pageStart: pageNumber.default(1), pageSize: pageSize.default(20) };

/** Lower numbers come first. */
export const sortNumber = integer(0, 999_999).default(0);

/** "0" is on and "1" is off, as system records have always had it. */
export const onOff = z
  .literal(['0', '1', 0, 1])
  .transform((value) => (String(value) === '0' ? '0' : '1'));

/** Only the web: any other scheme could run in the page that links to it. */
export const webAddress = line(2000).refine(
  (text) => text === '' || (/^https?:\/\/\S+$/i.test(text) && URL.canParse(text)),
  rule({
    zh: '应为以 http:// 或 https:// 开头的网址',
    en: 'Must be an address that begins http:// or https://',
  }),
);

export const sortOrder = z.enum(['asc', 'desc']);

export interface Page<Row> {
  list: Row[];
  total: number;
  page: number;
  pages: number;
  limit: number;
}

const count = z.number();
export const pageCounts = { total: count, page: count, pages: count, limit: count };

export function pageOf<Row extends z.ZodType>(
  row: Row,
): z.ZodType<Page<z.output<Row>>, Page<z.input<Row>>> {
  return z.object({ list: z.array(row), ...pageCounts });
}

/** Someone as a picker shows them. */
export const person = z.object({ id, name: z.string(), deptName: z.string().optional() });
