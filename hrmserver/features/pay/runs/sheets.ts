import { and, gt } from 'drizzle-orm';
import { transferSheet } from '@/hrmserver/features/claims/public';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { findEnabledEntries } from '@/hrmserver/platform/dictionaries/values';
import { handle, type SignedIn } from '@/hrmserver/platform/http/route';
import { inBatches, workbookResponse } from '@/hrmserver/platform/http/spreadsheet';
import { refused } from '@/hrmserver/platform/refusal';
import type { Worksheet } from '@/hrmserver/platform/sheets/write-xlsx';
import type { Text } from '@/lib/common/locale';
import { exceeds, isZero, minus, sumOf } from '@/lib/common/money';
import { CONTRIBUTION_NAMES } from '@/lib/contract/pay-rates';
import { exportBankSheet, exportRegister, exportTaxSheet } from '@/lib/contract/pay-runs';
import {
  DEDUCTION_KINDS,
  DEDUCTIONS,
  LIST_RUNS,
  PAY_RUNS,
  TOTAL_NAMES,
  type LineType,
  type Totals,
} from '@/lib/contract/pay-words';
import { STAFF_DICTIONARIES } from '@/lib/contract/staff-fields';
import { payActions } from '../audit-actions';
import type { Figures } from '../rules/facts';
import type { Line } from '../rules/line';
import { unseal } from '../sealed';
import { slips, type Run } from '../tables';
import { NOT_LOCKED, PAID_ALREADY } from './finish';
import { nameOfRun, requireRun } from './policy';
import { resultOf } from './read';
import { isSlipOf } from './roster';

type Row = Figures & { lines: Pick<Line, 'key' | 'amount'>[] };

interface Column<Of = Row> {
  title: Text;
  value: (row: Of) => string;
  isAmount?: boolean;
}

const BATCH = 200;

async function* rowsOf({ db, cipher }: SignedIn, run: Run): AsyncGenerator<Row[]> {
  const batches = inBatches<typeof slips.$inferSelect>((last) =>
    db
      .select()
      .from(slips)
      .where(and(isSlipOf(run), gt(slips.userId, last?.userId ?? 0)))
      .orderBy(slips.userId)
      .limit(BATCH),
  );
  let count = 0;
  for await (const batch of batches) {
    count += batch.length;
    yield batch.map((slip) => ({
      ...unseal(cipher, slip.figures),
      lines: unseal(cipher, slip.lines),
    }));
  }
  if (run.totals && count !== unseal(cipher, run.totals).people)
    throw new Error('A run was calculated again while it was being exported');
}

function sheetOf<Of>(
  { locale }: SignedIn,
  name: Text,
  columns: Column<Of>[],
  ...sources: (Iterable<Of[]> | AsyncIterable<Of[]>)[]
): Worksheet {
  async function* cells(): AsyncGenerator<string[][]> {
    for (const source of sources)
      for await (const rows of source)
        yield rows.map((row) => columns.map(({ value }) => value(row)));
  }
  const headings = columns.map(({ title, isAmount }) => ({
    title: title[locale],
    isAmount,
    width: 18,
  }));
  return { name: name[locale], columns: headings, batches: cells() };
}

const words = <Of>(zh: string, en: string, value: (row: Of) => string): Column<Of> => ({
  title: { zh, en },
  value,
});

const amounts = <Of>(title: Text, value: (row: Of) => string): Column<Of> => ({
  title,
  value,
  isAmount: true,
});

type Listed = Pick<Row, 'staffNo' | 'name' | 'deptName' | 'totals' | 'lines'>;

const lineOf = ({ lines }: Listed, key: string): string =>
  lines.find((line) => line.key === key)?.amount ?? '0.00';

const WHO = [
  words<Listed>('工号', 'Staff number', (row) => row.staffNo),
  words<Listed>('姓名', 'Name', (row) => row.name),
];

function register(caller: SignedIn, run: Run): Worksheet[] {
  const result = resultOf(caller, run);
  if (!result) throw refused({ zh: '请先计算', en: 'Calculate it first' });
  const { lines, departments } = result.report;
  const total = (key: keyof Totals): Column<Listed> =>
    amounts(TOTAL_NAMES[key], (row) => row.totals[key]);
  const ofType = (type: LineType): Column<Listed>[] =>
    lines
      .filter((line) => line.type === type)
      .map(({ key, name }) =>
        amounts(
          type === 'employer' ? { zh: `${name.zh}（公司）`, en: `${name.en} (company)` } : name,
          (row) => lineOf(row, key),
        ),
      );
  const columns = [
    ...[...WHO, words<Listed>('部门', 'Department', (row) => row.deptName)],
    ...[...ofType('earning'), total('gross'), ...ofType('deduction'), total('net')],
    ...[...ofType('employer'), total('cost'), ...ofType('figure')],
  ];
  const name = { zh: '合计', en: 'Total' }[caller.locale];
  const sum = { staffNo: '', name, deptName: '', totals: result.totals, lines };
  type Cost = (typeof departments)[number];
  const costs = [
    words<Cost>('部门', 'Department', (row) => row.name),
    words<Cost>('人数', 'People', (row) => String(row.people)),
    ...(['gross', 'employer', 'cost'] as const).map((key) =>
      amounts<Cost>(TOTAL_NAMES[key], (row) => row[key]),
    ),
  ];
  return [
    sheetOf<Listed>(caller, { zh: '工资表', en: 'Register' }, columns, rowsOf(caller, run), [
      [sum],
    ]),
    sheetOf(caller, { zh: '部门成本', en: 'Cost by department' }, costs, [departments]),
  ];
}

async function taxSheets(caller: SignedIn, run: Run): Promise<Worksheet[]> {
  const idTypes = await findEnabledEntries(caller.db, STAFF_DICTIONARIES.idType);
  const who: Column[] = [
    ...WHO,
    words('证件类型', 'ID type', ({ payee }) => {
      return idTypes.find(({ value }) => value === payee.idType)?.label ?? payee.idType;
    }),
    words('证件号码', 'ID number', ({ payee }) => payee.idNumber),
    words('税款所属月', 'Month of payment', () => run.payDate.slice(0, 7)),
  ];
  const of = (zh: string, en: string, value: (row: Row) => string): Column =>
    amounts({ zh, en }, value);
  const wages = [
    ...who,
    of('本期收入', 'Taxable income', ({ taxed }) => taxed.income),
    of('本期不计税款项', 'Not taxed', ({ totals, taxed }) =>
      minus(totals.gross, sumOf([taxed.income, taxed.bonus])),
    ),
    ...(['pension', 'medical', 'unemployment', 'fund'] as const).map((key) =>
      amounts<Row>(CONTRIBUTION_NAMES[key], (row) => lineOf(row, `${key}.own`)),
    ),
    of('本期其他扣除', 'Other deductions', ({ taxed }) => taxed.other),
    ...DEDUCTION_KINDS.map((kind) => {
      const { zh, en } = DEDUCTIONS[kind].name;
      return of(`累计${zh}`, `${en} so far`, ({ filed }) => filed.additional[kind] ?? '0.00');
    }),
    of('期初专项附加扣除', 'Opening additional deductions', ({ filed }) => filed.openingAdditional),
    of('累计收入', 'Income so far', ({ filed }) => filed.yearIncome),
    of('累计减除费用', 'Allowance so far', ({ filed }) => filed.allowance),
    of('累计应纳税所得额', 'Taxable so far', ({ filed }) => filed.taxable),
    words<Row>('税率', 'Rate', ({ filed }) => `${filed.rate}%`),
    of('已预扣税额', 'Withheld before', ({ filed }) => filed.withheld),
    of('本期应预扣税额', 'To withhold', ({ filed }) => filed.tax),
  ];
  const bonus = [
    ...who,
    of('全年一次性奖金额', 'Annual bonus', ({ taxed }) => taxed.bonus),
    of('应纳税额', 'Tax', ({ filed }) => filed.bonusTax),
  ];
  async function* withBonus(): AsyncGenerator<Row[]> {
    for await (const rows of rowsOf(caller, run))
      yield rows.filter(({ taxed }) => !isZero(taxed.bonus));
  }
  const hasBonus = resultOf(caller, run)?.report.lines.some(({ key }) => key === 'bonusTax');
  return [
    sheetOf(caller, { zh: '正常工资薪金', en: 'Wages' }, wages, rowsOf(caller, run)),
    ...(hasBonus
      ? [sheetOf(caller, { zh: '全年一次性奖金', en: 'Annual bonus' }, bonus, withBonus())]
      : []),
  ];
}

/** Resolves to the file's name. */
async function noteExport(
  caller: SignedIn,
  run: Run,
  action: AuditAction,
  what: Text,
): Promise<string> {
  await audit(caller.db, caller, action, { target: nameOfRun(run) });
  return `${nameOfRun(run, caller.locale)} ${what[caller.locale]}`;
}

async function requireLocked({ db, user }: SignedIn, id: number): Promise<Run> {
  const run = await requireRun(db, user, PAY_RUNS, id);
  if (run.lockedAt) return run;
  throw refused(NOT_LOCKED);
}

export const sheetRoutes = [
  handle(exportRegister, async (caller) => {
    const run = await requireRun(caller.db, caller.user, LIST_RUNS, caller.input.id);
    const sheets = register(caller, run);
    const what = run.lockedAt
      ? { zh: '工资表', en: 'register' }
      : { zh: '工资表（未锁定）', en: 'register (not locked)' };
    return workbookResponse(
      caller,
      await noteExport(caller, run, payActions.register, what),
      sheets,
    );
  }),

  handle(exportTaxSheet, async (caller) => {
    const run = await requireLocked(caller, caller.input.id);
    const name = await noteExport(caller, run, payActions.taxSheet, {
      zh: '个税申报表',
      en: 'tax',
    });
    return workbookResponse(caller, name, await taxSheets(caller, run));
  }),

  handle(exportBankSheet, async (caller) => {
    const run = await requireLocked(caller, caller.input.id);
    // So that nothing is sent to the bank twice.
    if (run.state !== 'locked') throw refused(PAID_ALREADY);
    const transfers: Parameters<typeof transferSheet>[2] = [];
    for await (const rows of rowsOf(caller, run)) {
      for (const { name, staffNo, payee, totals } of rows.filter((row) =>
        exceeds(row.totals.net, '0'),
      ))
        transfers.push({
          ...{ payeeName: name, staffNo, account: payee.account, bankName: payee.bankName },
          ...{ amount: totals.net, entityName: run.entityName, memo: `${run.month}工资` },
          number: `GZ${run.id}-${transfers.length + 1}`,
        });
    }
    const name = await noteExport(caller, run, payActions.bankSheet, {
      zh: '银行代发表',
      en: 'bank',
    });
    return transferSheet(caller, name, transfers);
  }),
];
