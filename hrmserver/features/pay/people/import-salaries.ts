import type * as z from 'zod';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { insertMany, updateMany } from '@/hrmserver/platform/database/bulk';
import { handle, type SignedIn } from '@/hrmserver/platform/http/route';
import type { ImportTemplate } from '@/hrmserver/platform/imports/template';
import { readDay, readYesNo } from '@/hrmserver/platform/sheets/cells';
import type { Text } from '@/lib/common/locale';
import { line } from '@/lib/contract/fields';
import { money, positiveMoney } from '@/lib/contract/money';
import { importSalaries, salaryForm, salaryTerms } from '@/lib/contract/pay-people';
import { EDIT_SALARIES } from '@/lib/contract/pay-words';
import {
  amountBy,
  checkedBy,
  importByPerson,
  type Change,
  type Plan,
  type Reader,
} from '../import-by-person';
import type { Items } from '../rules/book';
import { cityAt } from '../rules/cover';
import { storeAssignments } from '../schemes/assignments';
import { findItems, holdItems, itemsFrom } from '../schemes/find-book';
import { salaries, type assignments } from '../tables';
import { itemColumn, keyOfItem, SALARY_COLUMNS } from './columns';
import { faultInSalary, NO_ENTITY, withoutNothing } from './faults';
import { findPayFiles } from './histories';
import { lockFiles } from './policy';
import { findNames, type Names } from './read';
import { salaryRowOf } from './save';

type Form = z.output<typeof salaryForm>;
type Given = { fromDate: string; schemeId?: number; terms: Partial<Form> };

export const salaryTemplate: ImportTemplate = {
  name: { zh: '薪资档案', en: 'Salaries' },
  columns: SALARY_COLUMNS,
  moreColumns: async (db) => itemsFrom(await findItems(db), 'person').map(itemColumn),
};

export const idIn =
  (all: Names['entities'], fault: Text): Reader<number> =>
  (cell) => {
    const found = all.find(({ name }) => name.normalize('NFKC') === cell.normalize('NFKC'));
    return found ? { value: found.id } : { fault };
  };

export const NEEDS_ENTITY = {
  zh: '员工档案中没有法人主体，请在此填写',
  en: 'Their staff record has no legal entity, so give one here',
};

const yesOrNo: Reader<boolean> = (cell) => {
  const value = readYesNo(cell);
  return value === undefined ? { fault: { zh: '应为是或否', en: 'Must be yes or no' } } : { value };
};

const defined = <Fields extends object>(fields: Fields): Partial<Fields> =>
  Object.fromEntries(
    Object.entries(fields).filter(([, one]) => one !== undefined),
  ) as Partial<Fields>;

const comparable = (form: Form): string =>
  JSON.stringify(salaryForm.parse({ ...form, amounts: withoutNothing(form.amounts) }));

function planOf(caller: SignedIn, names: Names, items: Items): Plan<Given> {
  const amount = amountBy(positiveMoney);
  const city: Reader<string> = (cell) => ({
    value: /^(无|不缴纳?|none)$/i.test(cell)
      ? ''
      : (names.cities.find((one) => [cell, cell.replace(/市$/, '')].includes(one)) ?? cell),
  });
  const scheme = idIn(names.schemes, { zh: '没有这个薪资方案', en: 'There is no such scheme' });
  return {
    lock: async (tx) => [await lockFiles(tx), await holdItems(tx)],
    read({ get }) {
      const amounts = itemsFrom(items, 'person').flatMap((item): [number, string][] => {
        const value = get(keyOfItem(item), amountBy(money));
        return value === undefined ? [] : [[item.id, value]];
      });
      const terms = defined({
        wage: get('wage', amount),
        probationWage: get('probationWage', amount),
        probationUntil: get('probationUntil', readDay),
        entityId: get('entityId', idIn(names.entities, NO_ENTITY)),
        city: get('city', city),
        insuranceBase: get('insuranceBase', amount),
        fundBase: get('fundBase', amount),
        hasFund: get('hasFund', yesOrNo),
        reason: get('reason', checkedBy(line(200))),
        amounts: amounts.length > 0 ? Object.fromEntries(amounts) : undefined,
      });
      const fromDate = get('fromDate', readDay) ?? '';
      return { key: fromDate, value: { fromDate, schemeId: get('scheme', scheme), terms } };
    },

    async merge(db, rows) {
      const ids = rows.map(({ who }) => who.id);
      const files = new Map(
        (await findPayFiles(db, caller.cipher, ids)).map((one) => [one.id, one]),
      );
      const known = await findItems(db);
      const planned = new Map<number, Form>();
      const added: Form[] = [];
      const changed: (Form & { id: number; version: number })[] = [];
      const assigned: (typeof assignments.$inferInsert)[] = [];
      const moved = new Set<number>();
      const byDay = rows.toSorted((a, b) => a.value.fromDate.localeCompare(b.value.fromDate));

      const changes = byDay.flatMap(({ who, fail, value }): Change | [] => {
        const [{ fromDate, schemeId, terms }, file] = [value, files.get(who.id)];
        const held = file?.assignments.findLast((one) => one.fromDate <= fromDate)?.schemeId;
        const isAssigned = schemeId !== undefined && (schemeId !== held || moved.has(who.id));
        if (isAssigned) {
          assigned.push({ userId: who.id, schemeId, fromDate });
          moved.add(who.id);
        }
        if (Object.keys(terms).length === 0) return isAssigned ? 'added' : 'unchanged';

        const stored = file?.salaries.findLast((one) => one.fromDate <= fromDate);
        const earlier = planned.get(who.id);
        const before = earlier && earlier.fromDate >= (stored?.fromDate ?? '') ? earlier : stored;
        const old = stored?.fromDate === fromDate ? stored : undefined;
        const entityId = terms.entityId ?? before?.entityId ?? file?.entityId;
        const isDaily =
          names.schemes.find(({ id }) => id === (schemeId ?? held))?.basis === 'daily';
        const usual = isDaily ? '' : cityAt(file?.workplace ?? '', names.cities);
        const chosenCity = terms.city ?? before?.city ?? usual;
        if (!entityId) fail('entityId', NEEDS_ENTITY);
        if (chosenCity === undefined)
          fail('city', { zh: '请填写缴费城市，或“无”', en: 'Give a city, or “none”' });
        if (!entityId || chosenCity === undefined) return [];

        const form: Form = {
          ...salaryTerms.parse(before ?? {}),
          reason: old?.reason ?? '',
          ...terms,
          ...{ userId: who.id, fromDate, entityId, city: chosenCity },
          amounts: { ...before?.amounts, ...terms.amounts },
        };
        const fault = faultInSalary({ ...form, costShares: [] }, names, known);
        if (fault) {
          fail(...fault);
          return [];
        }
        planned.set(who.id, form);
        if (!old) added.push(form);
        else if (comparable(form) === comparable(old)) return isAssigned ? 'changed' : 'unchanged';
        else changed.push({ ...form, id: old.id, version: old.version + 1 });
        return old ? 'changed' : 'added';
      });

      return {
        changes,
        async store(tx) {
          await storeAssignments(tx, assigned);
          await insertMany(
            tx,
            salaries,
            added.map((form) => salaryRowOf(caller, form)),
          );
          await updateMany(
            tx,
            salaries,
            'id',
            changed.map(({ id, version, ...form }) => ({
              ...salaryRowOf(caller, form),
              id,
              version,
            })),
          );
        },
      };
    },
  };
}

export const salaryImportRoute = handle(importSalaries, async (caller) => {
  const items = await findItems(caller.db);
  return importByPerson(caller, {
    ...planOf(caller, await findNames(caller.db), items),
    target: salaryTemplate.name.zh,
    columns: [...SALARY_COLUMNS, ...itemsFrom(items, 'person').map(itemColumn)],
    where: peopleInScope(caller.user, EDIT_SALARIES),
  });
});
