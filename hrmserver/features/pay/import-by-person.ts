import type { SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import type { Upload } from '@/hrmserver/platform/http/read-upload';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { refuseErrors, wordRemarks } from '@/hrmserver/platform/imports/remarks';
import { inSteps, runImport } from '@/hrmserver/platform/imports/run';
import type { TemplateColumn } from '@/hrmserver/platform/imports/template';
import { badValue } from '@/hrmserver/platform/refusal';
import type { Reading } from '@/hrmserver/platform/sheets/cells';
import { readSheet, type Sheet, type SheetRow } from '@/hrmserver/platform/sheets/read-sheet';
import { groupBy } from '@/lib/common/group-by';
import type { Text } from '@/lib/common/locale';
import { describeIssue } from '@/lib/contract/describe-issue';
import type { payImport } from '@/lib/contract/pay-people';
import { payActions } from './audit-actions';
import { WHO } from './people/columns';

export type Reader<Value> = (cell: string) => Reading<Value>;

export const checkedBy =
  <Value>(schema: z.ZodType<Value>): Reader<Value> =>
  (cell) => {
    const { data, error } = schema.safeParse(cell, { reportInput: true });
    const [issue] = error?.issues ?? [];
    if (!issue) return { value: data as Value };
    return { fault: { zh: describeIssue(issue, 'zh'), en: describeIssue(issue, 'en') } };
  };

/** As Excel's accounting format shows them: a dash for nothing, and brackets below zero. */
export const amountBy =
  <Value>(schema: z.ZodType<Value>): Reader<Value> =>
  (cell) =>
    checkedBy(schema)(
      cell
        .normalize('NFKC')
        .replace(/^¥?\s*[-–—]$/, '0')
        .replace(/^¥?\s*\(¥?(.*)\)$|^[-−]\s*¥?(.*)$/, '-$1$2'),
    );

export interface Who {
  id: number;
  name: string;
  staffNo: string;
  loginName: string;
}

/** One row of the file, whose person has been found. */
export interface PersonRow {
  who: Who;
  /** Nothing for an empty cell, or for one at fault, which it reports. */
  get: <Value>(key: string, read: Reader<Value>) => Value | undefined;
  fail: (key: string, text: Text) => void;
}

export type Change = 'added' | 'changed' | 'unchanged';

export interface Plan<Value> {
  /** Two rows for one person with the same key are one too many. */
  read: (row: PersonRow) => { key: string; value: Value } | undefined;
  /** Lays the rows over what is stored. It is asked again in the transaction that stores them. */
  merge: (
    db: Db,
    rows: (PersonRow & { value: Value })[],
  ) => Promise<{ changes: Change[]; store: (tx: Tx) => Promise<unknown> }>;
  lock: (tx: Tx) => Promise<unknown>;
}

interface PayImport<Value> extends Plan<Value> {
  /** For the audit log. */
  target: string;
  columns: TemplateColumn[];
  /** On `users`: whom the file may name. */
  where: SQL | undefined;
}

const FAULTS = {
  missing: { zh: '请填写', en: 'Is needed' },
  nobody: { zh: '请填写工号或登录名', en: 'Give a staff number or a login name' },
  unknown: { zh: '您可以为之导入的员工中没有此人', en: 'Is nobody whom you can import this for' },
  other: { zh: '与这一行的员工不是同一个人', en: 'Is not the person whom this row is for' },
  twice: { zh: '与前面的一行重复', en: 'Repeats an earlier row' },
};

const plain = (text = ''): string => text.normalize('NFKC').toLowerCase().replace(/\s/g, '');
/** Excel drops a number's leading zeros. */
const unpadded = (text?: string): string => plain(text).replace(/^0+(?=\d+$)/, '');
const TOTAL = /^(合计|总计|小计|totals?)[::]?$/;

function finderOf(people: Who[]): (cells: SheetRow<string>['cells']) => Who | [string, Text] {
  const byLogin = new Map(people.map((who) => [plain(who.loginName), who]));
  const byNumber = groupBy(people, ({ staffNo }) => unpadded(staffNo));
  return ({ staffNo, loginName, name }) => {
    if (!staffNo && !loginName) return ['staffNo', FAULTS.nobody];
    const alike = byNumber.get(unpadded(staffNo)) ?? [];
    const numbered = alike.length === 1 ? alike[0] : alike.find((one) => one.staffNo === staffNo);
    const who = staffNo ? numbered : byLogin.get(plain(loginName));
    if (!who) return [staffNo ? 'staffNo' : 'loginName', FAULTS.unknown];
    if (loginName && plain(loginName) !== plain(who.loginName)) return ['loginName', FAULTS.other];
    return name && plain(name) !== plain(who.name) ? ['name', FAULTS.other] : who;
  };
}

function rowOf(
  sheet: Sheet<string>,
  columns: TemplateColumn[],
  { number, cells }: SheetRow<string>,
  locale: keyof Text,
): Omit<PersonRow, 'who'> {
  const columnOf = (key: string): TemplateColumn | undefined =>
    columns.find((one) => one.key === key);
  const fail = (key: string, text: Text): void => {
    const column = sheet.headings[key] ?? columnOf(key)?.title[locale] ?? '';
    sheet.errors.push({ row: number, column, text });
  };
  return {
    fail,
    get(key, read) {
      const cell = cells[key];
      if (cell === undefined && columnOf(key)?.required) fail(key, FAULTS.missing);
      const reading = cell === undefined ? { value: undefined } : read(cell);
      if ('value' in reading) return reading.value;
      fail(key, reading.fault);
      return undefined;
    },
  };
}

/** Any of payroll's imports: a row names a person, and all the rows are stored or none. */
export function importByPerson<Value>(
  caller: SignedIn & { input: z.output<typeof payImport.request>; uploads: Upload[] },
  { columns, where, target, read, merge, lock }: PayImport<Value>,
): Promise<z.output<typeof payImport.reply>> {
  const { db, input, uploads, locale } = caller;
  if (uploads.length > 1)
    throw badValue('file', { zh: '一次只能导入一个文件', en: 'Import one file at a time' });
  return runImport(caller, input.runKey, async (report) => {
    const sheet = await readSheet(only(uploads), columns);
    const { id, name, staffNo, loginName } = users;
    const find = finderOf(
      await db.select({ id, name, staffNo, loginName }).from(users).where(where),
    );
    const rows = new Map<string, PersonRow & SheetRow<string> & { value: Value }>();
    await inSteps(
      sheet.rows,
      (done, total) => report('checking', done, total),
      (given) => {
        const [row, who] = [rowOf(sheet, columns, given, locale), find(given.cells)];
        const isTotal = WHO.some(({ key }) => TOTAL.test(plain(given.cells[key])));
        if (Array.isArray(who)) return isTotal ? undefined : row.fail(...who);
        const faults = sheet.errors.length;
        const found = read({ ...row, who });
        if (!found || sheet.errors.length > faults) return;
        const key = `${who.id} ${found.key}`;
        if (rows.has(key)) row.fail(given.cells.staffNo ? 'staffNo' : 'loginName', FAULTS.twice);
        else rows.set(key, { ...row, ...given, who, value: found.value });
      },
    );

    const all = [...rows.values()];
    if (!input.dryRun) await report('saving', 0, all.length);
    const { changes } = input.dryRun
      ? await merge(db, all)
      : await db.transaction(async (tx) => {
          await lock(tx);
          const merged = await merge(tx, all);
          refuseErrors(sheet.errors);
          await merged.store(tx);
          await audit(tx, caller, payActions.import, { target: `${target} × ${all.length}` });
          return merged;
        });
    const count = (change: Change): number => changes.filter((one) => one === change).length;
    return {
      ...wordRemarks(locale, sheet),
      ...{ added: count('added'), changed: count('changed'), unchanged: count('unchanged') },
      notes: [],
      rows: all.slice(0, input.limit).map(({ number, who, cells }) => ({
        ...who,
        row: number,
        values: columns
          .filter((one) => !WHO.includes(one) && cells[one.key])
          .map(({ key, title }) => `${title[locale]} ${cells[key]}`)
          .join(' · '),
      })),
    };
  });
}
