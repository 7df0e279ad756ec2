import * as z from 'zod';
import { badValue } from '@/hrmserver/platform/refusal';
import { dayOf, daysFrom, weekdayOf } from '@/lib/common/days';
import { describeIssue } from '@/lib/contract/describe-issue';
import { day, line } from '@/lib/contract/fields';
import { statutoryDays, type AnnouncedDay } from './special-days';

const LONGEST_HOLIDAY = 31;

/** The paragraph of one holiday starts `三、清明节:`. */
const HEADING = /[一二三四五六七八九十]、((?:\p{Script=Han}{1,4}[节旦]、?){1,3}):/u;

/** `10月1日(周四)`. The month is left out when it is that of the date before, and the year mostly is. */
const DATE = /(至)?(?:(\d{4})年)?(?:(\d{1,2})月)?(\d{1,2})日(?:\(([^()]*)\))?/g;

function fault(zh: string, en: string): Error {
  return badValue('text', { zh, en });
}

function datesIn(clause: string, year: number): string[] {
  const dates: string[] = [];
  let month = 0;
  for (const [written, isRangeEnd, ownYear, ownMonth, date, note = ''] of clause.matchAll(DATE)) {
    month = Number(ownMonth ?? month);
    const found = dayOf(Number(ownYear ?? (month === 12 ? year - 1 : year)), month, Number(date));
    const weekday = /(?:周|星期)([一二三四五六日])/.exec(note)?.[1];
    if (
      !day.safeParse(found).success ||
      (weekday && weekday !== '一二三四五六日'[weekdayOf(found)])
    ) {
      throw fault(
        `“${written}”与 ${year} 年的日历不符，请核对年份`,
        `“${written}” does not fit ${year}; check the year`,
      );
    }
    const range = isRangeEnd ? daysFrom(dates.pop() ?? found, found) : [found];
    if (range.length === 0 || range.length > LONGEST_HOLIDAY) {
      throw fault(`“${clause}”的起止日期有误`, `The dates in “${clause}” are not a holiday's`);
    }
    dates.push(...range);
  }
  return dates;
}

function readHoliday(name: string, paragraph: string, year: number): AnnouncedDay[] {
  const sentences = paragraph.split(/[。;]/);
  const offSentence = sentences.find((sentence) => sentence.includes('放假')) ?? '';
  const off = datesIn(offSentence.slice(0, offSentence.indexOf('放假')), year);
  const stated = Number(/(?:共|放假)(\d+)天/.exec(offSentence)?.[1] ?? off.length);
  if (off.length === 0 || off.length !== stated) {
    throw fault(
      `“${name}”读出 ${off.length} 天假期，与原文不符`,
      `${name}: ${off.length} days off were read, which is not what it says`,
    );
  }
  const work = sentences.flatMap((sentence) =>
    datesIn(/(?:^|放假)((?:(?!放假).)*)上班/.exec(sentence)?.[1] ?? '', year),
  );
  return [...off, ...work].map((date) => ({ date, name, isOffDay: off.includes(date) }));
}

function readNotice(text: string, year: number): AnnouncedDay[] {
  const [, ...parts] = text.normalize('NFKC').replace(/\s/g, '').split(HEADING);
  return parts.flatMap((name, at) =>
    at % 2 === 0 ? readHoliday(name, parts[at + 1] ?? '', year) : [],
  );
}

const listed = z.object({
  days: z.array(z.object({ name: line(30), date: day, isOffDay: z.boolean() })).max(400),
});

function readJson(text: string): AnnouncedDay[] {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    throw fault(`不是有效的 JSON：${message}`, `It is not valid JSON: ${message}`);
  }
  const { data, error } = listed.safeParse(parsed, { reportInput: true });
  if (data) return data.days;
  const [issue] = error.issues as [z.core.$ZodIssue];
  const place = issue.path.join('.');
  throw fault(`${place}：${describeIssue(issue, 'zh')}`, `${place}: ${describeIssue(issue, 'en')}`);
}

/** Reads a year's announcement. One that lacks a statutory day was cut short, or is another year's. */
export function readYear(text: string, year: number): { days: AnnouncedDay[]; source: string } {
  const days = text.startsWith('{') ? readJson(text) : readNotice(text, year);
  if (days.length === 0) {
    throw fault(
      '没有读到放假安排，请粘贴国务院办公厅通知的全文',
      "No holidays were found. Paste the whole of the State Council's notice",
    );
  }
  const stray = days.find(({ date }) => date < `${year - 1}-12-01` || date > `${year}-12-31`);
  if (stray) throw fault(`${stray.date} 不在 ${year} 年`, `${stray.date} is not in ${year}`);
  const missing = statutoryDays(year).find(
    (date) => !days.some((one) => one.date === date && one.isOffDay),
  );
  if (missing) {
    throw fault(
      `缺少法定节假日 ${missing}，请确认内容完整且年份正确`,
      `The statutory holiday ${missing} is missing. Check that the text is whole and is this year's`,
    );
  }
  return { days, source: /国办发明电\s*[〔[【(]\d{4}[〕\]】)]\s*\d+\s*号/.exec(text)?.[0] ?? '' };
}
