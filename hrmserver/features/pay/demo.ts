import { eq } from 'drizzle-orm';
import { demoCaller, demoDecision } from '@/hrmserver/features/approvals/public';
import { findMissingYear } from '@/hrmserver/features/calendar/public';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { roles, userRoles } from '@/hrmserver/platform/access/tables';
import { HOUR } from '@/hrmserver/platform/clock';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import { sumOf } from '@/lib/common/money';
import { monthAfter } from '@/lib/common/months';
import { salaryForm } from '@/lib/contract/pay-people';
import { DEDUCTIONS } from '@/lib/contract/pay-words';
import { findPayFiles, type PayFile } from './people/histories';
import { salaryRowOf } from './people/save';
import { NATIONAL } from './presets';
import { coverLines } from './rules/cover-lines';
import { totalOf } from './rules/slip';
import { termsOn } from './rules/spans';
import { withhold } from './rules/tax';
import { numberOfMonth, yearOf } from './rules/tax-lines';
import { sendForApproval } from './runs/approval';
import { begin } from './runs/begin';
import { calculate } from './runs/calculate';
import { enter } from './runs/entries';
import { markPaid, publish } from './runs/finish';
import { seal } from './sealed';
import {
  assignments,
  cityProfiles,
  deductions,
  items,
  salaries,
  schemes,
  taxYears,
} from './tables';

/** The general manager. */
const APPROVER = 'shen.xinghe';
/** Months of pay that are behind the demo. The last of them is still being prepared. */
const MONTHS = 3;
const CLAIMS = ['rent', 'loan', 'education', 'parents'] as const;

const wageOf = (file: PayFile, day: string): string =>
  termsOn(file, day)?.fullWage || file.contracts.at(-1)?.wage || '9000.00';

/** The presets may begin after the demo's first month. */
async function findRates(
  { db }: Services,
  first: string,
): Promise<(typeof cityProfiles.$inferSelect)[]> {
  const presets = await db.select().from(cityProfiles);
  const earlier = presets
    .filter(({ month }) => month > first)
    .map((preset) => ({ ...preset, id: undefined, month: first }));
  if (earlier.length > 0) await db.insert(cityProfiles).values(earlier);
  return presets;
}

async function addFiles(clerk: SignedIn, first: string): Promise<PayFile[]> {
  const { db, cipher } = clerk;
  const staff = await db.select({ id: staffRecords.userId }).from(staffRecords);
  const files = await findPayFiles(
    db,
    cipher,
    staff.map(({ id }) => id),
  );
  const presets = await findRates(clerk, first);
  const allowance = only(await db.select().from(items).where(eq(items.key, 'fixedAllowance')));
  const scheme = only(await db.select().from(schemes).where(eq(schemes.basis, 'workdays')));
  const fromDateOf = ({ spells }: PayFile): string => spells.at(-1)?.hireDate ?? `${first}-01`;
  const [year, lastMonth] = [yearOf(monthAfter(first, 1)), numberOfMonth(monthAfter(first, 1)) - 1];
  const rows = files.flatMap((file) => {
    const { id: userId, entityId, workplace: city } = file;
    const [wage, rates] = [wageOf(file, `${first}-01`), presets.find((one) => one.city === city)];
    if (!entityId || !rates) return [];
    const form = salaryForm.parse({
      ...{ userId, entityId, city, fromDate: fromDateOf(file), insuranceBase: wage },
      wage: file.contracts.length > 0 ? '' : wage,
      amounts: { [allowance.id]: '300' },
    });
    const kind = CLAIMS[userId % 6];
    const amount = kind ? DEDUCTIONS[kind].usual : '0';

    const firstMonth = form.fromDate < `${year}` ? 1 : numberOfMonth(form.fromDate) + 1;
    const cover = coverLines({ city, rates, insuranceBase: wage, fundBase: wage });
    const monthly = {
      income: wage,
      contributions: totalOf(cover, 'deduction'),
      additional: amount,
    };
    const count = yearOf(form.fromDate) > year ? 0 : Math.max(0, lastMonth - firstMonth + 1);
    const months = Array.from({ length: count }, () => monthly);
    const total = (key: keyof typeof monthly): string => sumOf(months.map((one) => one[key]));
    const start = { startMonth: firstMonth, firstWagesOfYear: false, wholeAllowance: false };
    const opening = {
      ...{ firstMonth, lastMonth, income: total('income'), bonus: '0.00' },
      ...{ contributions: total('contributions'), additional: total('additional') },
      tax: sumOf(withhold(NATIONAL, start, months).map(({ tax }) => tax)),
    };
    return {
      assignment: { userId, schemeId: scheme.id, fromDate: form.fromDate },
      salary: { ...salaryRowOf(clerk, form), savedAt: clerk.clock.startOf(`${first}-01`) },
      claims: kind ? [{ userId, kind, amount, fromMonth: `${year}-01` }] : [],
      years: count
        ? [{ userId, year, entityId, rule: 'auto' as const, opening: seal(cipher, opening) }]
        : [],
    };
  });
  await db.insert(assignments).values(rows.map(({ assignment }) => assignment));
  await db.insert(salaries).values(rows.map(({ salary }) => salary));
  await db.insert(deductions).values(rows.flatMap(({ claims }) => claims));
  const years = rows.flatMap((row) => row.years);
  if (years.length > 0) await db.insert(taxYears).values(years);
  return files;
}

/** The Beijing company has had its runs. The Shanghai one is ready for its first. */
export async function addDemoPay(services: Services): Promise<undefined> {
  const { db, clock } = services;
  if (await readFact(db, 'demo:pay')) return;
  await writeFact(db, 'demo:pay', 'installed');
  const idOf = async (loginName: string): Promise<number> =>
    only(await db.select().from(users).where(eq(users.loginName, loginName))).id;
  const role = only(await db.select().from(roles).where(eq(roles.key, 'payApprover')));
  await db.insert(userRoles).values({ userId: await idOf(APPROVER), roleId: role.id });

  const first = monthAfter(clock.today().slice(0, 7), -MONTHS);
  const files = await addFiles(await demoCaller(services, 'payroll', 0), first);
  const userId = await idOf('staff');
  const entityId = files.find(({ id }) => id === userId)?.entityId;
  if (!entityId || (await findMissingYear(db, yearOf(first), yearOf(clock.today())))) return;
  const bonus = only(await db.select().from(items).where(eq(items.key, 'bonus')));

  for (let at = 0; at < MONTHS; at++) {
    const [month, isLast] = [monthAfter(first, at), at === MONTHS - 1];
    const payDate = `${monthAfter(month, 1)}-10`;
    const hoursAgo = isLast
      ? 0
      : (clock.now().getTime() - clock.startOf(`${payDate} 10:00:00`).getTime()) / HOUR;
    const clerk = await demoCaller(services, 'payroll', hoursAgo);
    const { id } = await begin(clerk, { entityId, kind: 'regular', month, payDate });
    const values = {
      overtimeWorkday: String(3 + at),
      overtimeRestDay: '8',
      ...(at === 1 && { [bonus.id]: '2000' }),
    };
    await enter(clerk, { id, userId, values, was: {}, note: at === 1 ? '版本发布奖' : '' });
    const { faults } = await calculate(clerk, id);
    if (isLast || faults > 0) return;
    const requestId = await sendForApproval(clerk, { id, choices: {} });
    await demoDecision(await demoCaller(services, APPROVER, hoursAgo), requestId, 'approve', '');
    await markPaid(clerk, id, payDate);
    await publish(clerk, id);
  }
}
