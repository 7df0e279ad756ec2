import type * as z from 'zod';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { amongIds, insertMany, updateMany } from '@/hrmserver/platform/database/bulk';
import { handle, type SignedIn } from '@/hrmserver/platform/http/route';
import type { ImportTemplate } from '@/hrmserver/platform/imports/template';
import { readMonth } from '@/hrmserver/platform/sheets/cells';
import { plainHeading } from '@/hrmserver/platform/sheets/read-sheet';
import { integer } from '@/lib/contract/fields';
import { money, positiveMoney } from '@/lib/contract/money';
import {
  importDeductions,
  importOpenings,
  type deductionForm,
  type Opening,
} from '@/lib/contract/pay-people';
import { year as taxYear } from '@/lib/contract/pay-rates';
import {
  DEDUCTION_KINDS,
  DEDUCTIONS,
  EDIT_SALARIES,
  type DeductionKind,
} from '@/lib/contract/pay-words';
import {
  amountBy,
  checkedBy,
  importByPerson,
  type Change,
  type Plan,
  type Reader,
} from '../import-by-person';
import { seal, unseal } from '../sealed';
import { deductions, taxYears } from '../tables';
import { DEDUCTION_COLUMNS, OPENING_COLUMNS } from './columns';
import { asClaimed, faultInDeduction, faultInOpening, NO_ENTITY } from './faults';
import { byPerson, findPayFiles } from './histories';
import { idIn, NEEDS_ENTITY } from './import-salaries';
import { lockFiles } from './policy';
import { findNames, type Names } from './read';

export const deductionTemplate: ImportTemplate = {
  name: { zh: '专项附加扣除', en: 'Special additional deductions' },
  columns: DEDUCTION_COLUMNS,
};

export const openingTemplate: ImportTemplate = {
  name: { zh: '个税期初累计', en: 'Opening tax totals' },
  columns: OPENING_COLUMNS,
};

const readKind: Reader<DeductionKind> = (cell) => {
  const value = DEDUCTION_KINDS.find((kind) =>
    [kind, ...Object.values(DEDUCTIONS[kind].name)].map(plainHeading).includes(plainHeading(cell)),
  );
  const fault = {
    zh: '不是模板中列出的扣除项目',
    en: 'Is none of the deductions that the template lists',
  };
  return value ? { value } : { fault };
};

type Claim = z.output<typeof deductionForm>;

/** A row takes the place of one of the same kind that begins in the same month. */
const deductionPlan: Plan<Claim> = {
  lock: lockFiles,
  read({ who, get }) {
    const [kind, amount] = [get('kind', readKind), get('amount', amountBy(positiveMoney))];
    const [fromMonth, toMonth = ''] = [get('fromMonth', readMonth), get('toMonth', readMonth)];
    if (!kind || !amount || !fromMonth) return undefined;
    const value = asClaimed({ userId: who.id, kind, amount, fromMonth, toMonth });
    return { key: `${kind} ${fromMonth}`, value };
  },
  async merge(db, rows) {
    const ids = rows.map(({ who }) => who.id);
    const stored = byPerson(
      await db.select().from(deductions).where(amongIds(deductions.userId, ids)),
    );
    const given = byPerson(rows.map(({ value }) => value));
    const isSame = (a: Claim, b: Claim): boolean =>
      a.kind === b.kind && a.fromMonth === b.fromMonth;
    const [added, changed]: [Claim[], (typeof deductions.$inferSelect)[]] = [[], []];
    const changes = rows.map(({ who, value, fail }): Change => {
      const kept = stored(who.id).filter((one) => !given(who.id).some((own) => isSame(one, own)));
      const others = [...kept, ...given(who.id).filter((one) => one !== value)];
      const fault = faultInDeduction(value, others);
      if (fault) fail(...fault);
      const old = stored(who.id).find((one) => isSame(one, value));
      if (old?.amount === value.amount && old.toMonth === value.toMonth) return 'unchanged';
      if (old) changed.push({ ...value, id: old.id, version: old.version + 1 });
      else added.push(value);
      return old ? 'changed' : 'added';
    });
    return {
      changes,
      store: async (tx) => [
        await insertMany(tx, deductions, added),
        await updateMany(tx, deductions, 'id', changed),
      ],
    };
  },
};

function openingPlan(
  { cipher }: SignedIn,
  names: Names,
): Plan<{ year: number; entityId?: number; opening: Opening }> {
  const readNumberOfMonth: Reader<number> = (cell) => {
    const whole = readMonth(cell);
    return checkedBy(integer(1, 12))(
      'value' in whole ? whole.value.slice(5) : cell.replace(/月$/, ''),
    );
  };
  return {
    lock: lockFiles,
    read({ get, fail }) {
      const amount = (key: string): string => get(key, amountBy(money)) ?? '0.00';
      const year = get('year', (cell) => checkedBy(taxYear)(cell.replace(/年度?$/, ''))) ?? 0;
      const opening = {
        firstMonth: get('firstMonth', readNumberOfMonth) ?? 1,
        lastMonth: get('lastMonth', readNumberOfMonth) ?? 12,
        ...{ income: amount('income'), contributions: amount('contributions') },
        ...{ additional: amount('additional'), tax: amount('tax'), bonus: amount('bonus') },
      };
      const fault = faultInOpening(opening);
      if (fault) fail(...fault);
      const entityId = get('entityId', idIn(names.entities, NO_ENTITY));
      return { key: String(year), value: { year, entityId, opening } };
    },
    async merge(db, rows) {
      const ids = rows.map(({ who }) => who.id);
      const files = new Map((await findPayFiles(db, cipher, ids)).map((one) => [one.id, one]));
      const stored = byPerson(
        await db.select().from(taxYears).where(amongIds(taxYears.userId, ids)),
      );
      const added: (typeof taxYears.$inferInsert)[] = [];
      const changed: Partial<typeof taxYears.$inferSelect>[] = [];
      const changes = rows.flatMap(({ who, value, fail }): Change | [] => {
        const [{ year }, file] = [value, files.get(who.id)];
        const entityId = value.entityId ?? file?.salaries.at(-1)?.entityId ?? file?.entityId;
        if (!entityId) {
          fail('entityId', NEEDS_ENTITY);
          return [];
        }
        const old = stored(who.id).find((one) => one.year === year && one.entityId === entityId);
        if (old && JSON.stringify(unseal(cipher, old.opening)) === JSON.stringify(value.opening))
          return 'unchanged';
        const opening = seal(cipher, value.opening);
        if (old) changed.push({ id: old.id, opening, version: old.version + 1 });
        else added.push({ userId: who.id, year, entityId, rule: 'auto', opening });
        return old ? 'changed' : 'added';
      });
      return {
        changes,
        store: async (tx) => [
          await insertMany(tx, taxYears, added),
          await updateMany(tx, taxYears, 'id', changed),
        ],
      };
    },
  };
}

export const taxImportRoutes = [
  handle(importDeductions, (caller) =>
    importByPerson(caller, {
      ...deductionPlan,
      target: deductionTemplate.name.zh,
      columns: DEDUCTION_COLUMNS,
      where: peopleInScope(caller.user, EDIT_SALARIES),
    }),
  ),

  handle(importOpenings, async (caller) =>
    importByPerson(caller, {
      ...openingPlan(caller, await findNames(caller.db)),
      target: openingTemplate.name.zh,
      columns: OPENING_COLUMNS,
      where: peopleInScope(caller.user, EDIT_SALARIES),
    }),
  ),
];
