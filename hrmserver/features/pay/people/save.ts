import { and, eq, ne } from 'drizzle-orm';
import type * as z from 'zod';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import { whenTaken } from '@/hrmserver/platform/database/taken';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, notFound } from '@/hrmserver/platform/refusal';
import {
  deleteDeduction,
  deleteSalary,
  deleteTaxYear,
  openingTotals,
  salaryTerms,
  saveDeduction,
  saveSalary,
  saveTaxYear,
  type salaryForm,
} from '@/lib/contract/pay-people';
import { holdItems } from '../schemes/find-book';
import { seal } from '../sealed';
import { deductions, ONE_SALARY_A_DAY, ONE_TAX_YEAR, RECORD, salaries, taxYears } from '../tables';
import {
  asClaimed,
  faultInDeduction,
  faultInOpening,
  faultInSalary,
  NO_ENTITY,
  withoutNothing,
  type Fault,
} from './faults';
import { changeFileOf } from './policy';
import { findNames, type Names } from './read';

type Table = typeof salaries | typeof deductions | typeof taxYears;

export function salaryRowOf(
  { cipher, user, clock }: SignedIn,
  form: z.output<typeof salaryForm>,
): Omit<typeof salaries.$inferSelect, 'id' | 'version'> {
  const terms = salaryTerms.parse({ ...form, amounts: withoutNothing(form.amounts) });
  return {
    ...{ userId: form.userId, fromDate: form.fromDate, entityId: form.entityId },
    terms: seal(cipher, terms),
    itemIds: Object.keys(terms.amounts).map(Number),
    ...{ savedById: user.id, savedBy: user.name, savedAt: clock.now() },
  };
}

function refuse(fault: Fault | undefined): void {
  if (fault) throw badValue(...fault);
}

function requireEntity({ entities }: Names, entityId: number): void {
  if (!entities.some(({ id }) => id === entityId)) throw badValue('entityId', NO_ENTITY);
}

/** Adds a row, or changes the one that was read. */
async function store<One extends Table>(
  tx: Tx,
  table: One,
  { id, version = 0 }: { id?: number; version?: number },
  values: One['$inferInsert'],
): Promise<{ id: number }> {
  const anyTable: Table = table;
  if (!id) return only(await tx.insert(anyTable).values(values).returning({ id: anyTable.id }));
  const old = await lockRow(tx, anyTable, RECORD, { id, version });
  if (old.userId !== values.userId) throw notFound(RECORD);
  await tx
    .update(anyTable)
    .set({ ...values, version: version + 1 })
    .where(eq(anyTable.id, id));
  return { id };
}

const removal = (call: typeof deleteSalary, table: Table): Route =>
  handle(call, async (caller) => {
    const { id, userId } = await requireRow(caller.db, table, RECORD, caller.input.id);
    await changeFileOf(caller, userId, (tx) => tx.delete(table).where(eq(table.id, id)));
  });

export const savingRoutes = [
  handle(saveSalary, ({ input, ...caller }) =>
    changeFileOf(caller, input.userId, async (tx) => {
      const names = await findNames(tx);
      requireEntity(names, input.entityId);
      refuse(faultInSalary(input, names, await holdItems(tx)));
      const taken = {
        zh: '已有从这一天开始的薪资',
        en: 'They have a salary from that day already',
      };
      return store(tx, salaries, input, salaryRowOf(caller, input)).catch(
        whenTaken(ONE_SALARY_A_DAY, 'fromDate', taken),
      );
    }),
  ),

  handle(saveDeduction, ({ input, ...caller }) =>
    changeFileOf(caller, input.userId, async (tx) => {
      const { id, version, ...values } = asClaimed(input);
      const isOther = and(eq(deductions.userId, input.userId), ne(deductions.id, id ?? 0));
      refuse(faultInDeduction(values, await tx.select().from(deductions).where(isOther)));
      return store(tx, deductions, { id, version }, values);
    }),
  ),

  handle(saveTaxYear, ({ input, ...caller }) =>
    changeFileOf(caller, input.userId, async (tx) => {
      const { userId, year, entityId, rule } = input;
      requireEntity(await findNames(tx), entityId);
      refuse(faultInOpening(input));
      const opening = seal(caller.cipher, openingTotals.parse(input));
      const taken = { zh: '已有这一年的记录', en: 'They have a record for that year already' };
      return store(tx, taxYears, input, { userId, year, entityId, rule, opening }).catch(
        whenTaken(ONE_TAX_YEAR, 'year', taken),
      );
    }),
  ),

  removal(deleteSalary, salaries),
  removal(deleteDeduction, deductions),
  removal(deleteTaxYear, taxYears),
];
