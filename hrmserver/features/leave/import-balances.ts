import { and, inArray, ne, sql } from 'drizzle-orm';
import type * as z from 'zod';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { audit } from '@/hrmserver/platform/audit/audit';
import { only } from '@/hrmserver/platform/database/queries';
import { handle, type SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { refuseErrors, wordRemarks } from '@/hrmserver/platform/imports/remarks';
import { runImport, type Report } from '@/hrmserver/platform/imports/run';
import type { TemplateColumn } from '@/hrmserver/platform/imports/template';
import { badValue } from '@/hrmserver/platform/refusal';
import { readSheet, type Sheet } from '@/hrmserver/platform/sheets/read-sheet';
import { decimalOf, readDecimal } from '@/lib/common/decimals';
import type { Text } from '@/lib/common/locale';
import {
  importLeaveBalances,
  MANAGE_LEAVE,
  MOST_ADJUSTED_DAYS,
  type importedBalance,
} from '@/lib/contract/leave-balances';
import { changeAccounts, inGroupsOf, PEOPLE_AT_A_TIME, readAccounts } from './accounts';
import { adjust, adjusted } from './balance-routes';
import { totalsOf } from './rules/account';
import { settle } from './rules/settle';

type Key = 'loginName' | 'name' | 'days';
type Row = z.output<typeof importedBalance> & { userId: number };

const columns: TemplateColumn<Key>[] = [
  { key: 'loginName', title: { zh: '登录名', en: 'Login name' }, required: true, width: 20 },
  {
    key: 'name',
    title: { zh: '姓名', en: 'Name' },
    width: 16,
    note: { zh: '填写后会与登录名核对', en: 'If given, it is checked against the login name' },
  },
  {
    key: 'days',
    title: { zh: '剩余年假', en: 'Days left' },
    aliases: ['年假余额', '剩余天数', '余额', 'Balance'],
    required: true,
    width: 14,
    note: {
      zh: '今天还能休的天数，含结转，可有半天，如 4.5',
      en: 'What can still be taken today, carry-over included, such as 4.5',
    },
  },
];
export const balanceTemplate = { name: { zh: '年假期初余额', en: 'Opening balances' }, columns };

const FAULTS = {
  unknown: {
    zh: '您可调整的人中没有这个登录名（不能调整自己）',
    en: 'Nobody whom you can adjust has this login name; you cannot adjust your own',
  },
  twice: { zh: '这个人在文件中出现了两次', en: 'This person is in the file twice' },
  name: { zh: '与登录名不是同一个人', en: 'Is not the person with that login name' },
  days: {
    zh: `应为 0 至 ${MOST_ADJUSTED_DAYS} 之间、0.5 的倍数`,
    en: `Must be in half days, from 0 to ${MOST_ADJUSTED_DAYS}`,
  },
};

function readDays(cell = ''): number | undefined {
  const read = readDecimal(
    cell.replace(/\s*(天|days?)$/i, '').replace(/^(\d+),(5)0?$/, '$1.$2'),
    1,
  );
  const days = read === undefined ? Number.NaN : Number(decimalOf(read));
  return Number.isInteger(days * 2) && days >= 0 && days <= MOST_ADJUSTED_DAYS ? days : undefined;
}

async function checkRows(
  { db, clock, user }: SignedIn,
  sheet: Sheet<Key>,
  report: Report,
): Promise<Row[]> {
  const good = new Map<number, Row>();
  const loginOf = (login = ''): string =>
    login.normalize('NFKC').toLowerCase().replaceAll('\0', '?');
  for (const [at, rows] of inGroupsOf(PEOPLE_AT_A_TIME, sheet.rows).entries()) {
    await report('checking', at * PEOPLE_AT_A_TIME, sheet.rows.length);
    const isNamed = inArray(
      sql`lower(${users.loginName})`,
      rows.map(({ cells }) => loginOf(cells.loginName)),
    );
    const people = await db
      .select({ userId: users.id, name: users.name, loginName: users.loginName })
      .from(users)
      .where(and(isNamed, ne(users.id, user.id), peopleInScope(user, MANAGE_LEAVE)));
    const accounts = await readAccounts(
      db,
      clock.today(),
      people.map(({ userId }) => userId),
    );
    for (const { number: row, cells } of rows) {
      const fail = (key: Key, text: Text): void =>
        void sheet.errors.push({ row, column: sheet.headings[key] ?? '', text });
      const person = people.find(
        ({ loginName }) => loginOf(loginName) === loginOf(cells.loginName),
      );
      const days = readDays(cells.days);
      const bare = (name: string): string => name.replace(/\s/g, '');
      if (days === undefined) fail('days', FAULTS.days);
      if (!person) fail('loginName', FAULTS.unknown);
      else if (good.has(person.userId)) fail('loginName', FAULTS.twice);
      else if (cells.name && bare(cells.name) !== bare(person.name)) fail('name', FAULTS.name);
      else if (days !== undefined) {
        const account = only(accounts.filter(({ userId }) => userId === person.userId));
        settle(account, account);
        good.set(person.userId, {
          ...person,
          row,
          days,
          before: totalsOf(account, 'annual', account.today).left,
        });
      }
    }
  }
  return [...good.values()];
}

async function save(caller: SignedIn, rows: Row[]): Promise<void> {
  const wanted = new Map(rows.map(({ userId, days }) => [userId, days]));
  const { name } = caller.user;
  await caller.db.transaction(async (tx) => {
    await changeAccounts(tx, caller, [...wanted.keys()], (account) => {
      const days = wanted.get(account.userId) ?? 0;
      const more = days - totalsOf(account, 'annual', account.today).left;
      const note = {
        zh: `导入期初余额 ${days} 天 (${name})`,
        en: `Opening balance of ${days} days (${name})`,
      };
      if (more !== 0) adjust(account, 'annual', more, note);
    });
    await audit(tx, caller, adjusted, { target: `${balanceTemplate.name.zh} × ${rows.length}` });
  });
}

export const importRoute = handle(importLeaveBalances, (caller) => {
  const { input, uploads, locale } = caller;
  if (uploads.length > 1)
    throw badValue('file', { zh: '一次只能导入一个文件', en: 'Import one file at a time' });
  return runImport(caller, input.runKey, async (report) => {
    const sheet = await readSheet(only(uploads), columns);
    const rows = await checkRows(caller, sheet, report);
    if (!input.dryRun) {
      refuseErrors(sheet.errors);
      await report('saving', 0, rows.length);
      await save(caller, rows);
    }
    const changed = rows.filter(({ before, days }) => before !== days).length;
    return {
      ...wordRemarks(locale, sheet),
      rows: rows.slice(0, input.limit),
      added: 0,
      changed,
      unchanged: rows.length - changed,
      notes: [],
    };
  });
});
