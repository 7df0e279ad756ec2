import { and, desc, eq, inArray, not, notExists } from 'drizzle-orm';
import type * as z from 'zod';
import { leftBefore, legalEntities } from '@/hrmserver/features/organisation/public';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { only, readPage } from '@/hrmserver/platform/database/queries';
import { isFoundBy } from '@/hrmserver/platform/directory/people';
import { departments } from '@/hrmserver/platform/directory/tables';
import { handle, type SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { getPayFile, listSalaries, type salaryRow } from '@/lib/contract/pay-people';
import { LIST_SALARIES } from '@/lib/contract/pay-words';
import { auditView, payActions } from '../audit-actions';
import { textOf } from '../rules/book';
import { cityAt } from '../rules/cover';
import { termsOn } from '../rules/spans';
import { findItems, itemsFrom } from '../schemes/find-book';
import { unseal } from '../sealed';
import { assignments, cityProfiles, deductions, schemes, taxYears } from '../tables';
import { findPayFiles, type PayFile } from './histories';
import { requireReached } from './policy';

export interface Names {
  entities: { id: number; name: string }[];
  schemes: (typeof schemes.$inferSelect)[];
  departments: Map<number, string>;
  cities: string[];
}

/** With `userIds`, it names only the departments of those people. */
export async function findNames(db: Db, userIds?: number[]): Promise<Names> {
  const theirs =
    userIds && db.select({ id: users.deptId }).from(users).where(amongIds(users.id, userIds));
  const named = await db
    .select({ id: departments.id, name: departments.name })
    .from(departments)
    .where(theirs && inArray(departments.id, theirs));
  const cities = await db
    .selectDistinct({ city: cityProfiles.city })
    .from(cityProfiles)
    .orderBy(cityProfiles.city);
  return {
    entities: await db.select().from(legalEntities).orderBy(legalEntities.sort, legalEntities.id),
    schemes: await db.select().from(schemes).orderBy(schemes.id),
    departments: new Map(named.map(({ id, name }) => [id, name])),
    cities: cities.map(({ city }) => city),
  };
}

const nameIn = (all: Names['entities'], id?: number | null): string =>
  all.find((one) => one.id === id)?.name ?? '';

/** As of today, or of the nearest day on which they are employed. */
function rowOf({ clock }: SignedIn, names: Names, file: PayFile): z.output<typeof salaryRow> {
  const { hireDate, leaveDate } = file.spells.at(-1) ?? {};
  const [, day = ''] = [hireDate ?? '', clock.today(), leaveDate ?? '9999'].sort();
  const terms = termsOn(file, day);
  const scheme = names.schemes.find(({ id }) => id === terms?.schemeId);
  const usualCity = scheme?.basis === 'daily' ? '' : cityAt(file.workplace, names.cities);
  return {
    ...{ id: file.id, name: file.name, staffNo: file.staffNo, leaveDate: leaveDate ?? '' },
    deptName: names.departments.get(file.deptId ?? 0) ?? '',
    entityName: nameIn(names.entities, terms?.entityId),
    schemeName: scheme?.name ?? '',
    wage: terms?.wage ?? '',
    isProbation: terms?.isProbation ?? false,
    isFromContract: Boolean(terms?.wage) && !terms?.salary?.wage,
    city: terms?.salary?.city ?? usualCity ?? '',
  };
}

export const payFileRoutes = [
  handle(listSalaries, async (caller) => {
    const { db, cipher, input, user, clock } = caller;
    const hasLeft = leftBefore(users.id, clock.today());
    const ownSchemes = db.select().from(assignments).where(eq(assignments.userId, users.id));
    const where = and(
      peopleInScope(user, LIST_SALARIES),
      isFoundBy(input.keyword),
      input.view === 'left' ? hasLeft : not(hasLeft),
      input.view === 'noScheme' ? notExists(ownSchemes) : undefined,
    );
    const rows = db.select({ id: users.id }).from(users).where(where).orderBy(users.id);
    const page = await readPage(rows, db.$count(users, where), input);
    const ids = page.list.map(({ id }) => id);
    const [names, files] = await Promise.all([findNames(db, ids), findPayFiles(db, cipher, ids)]);
    await auditView(caller, payActions.viewSalaries, '');
    return { ...page, list: files.map((file) => rowOf(caller, names, file)) };
  }),

  handle(getPayFile, async (caller) => {
    const { db, cipher, input, user, locale } = caller;
    await auditView(
      caller,
      payActions.viewFile,
      await requireReached(db, user, LIST_SALARIES, input.id),
    );
    const names = await findNames(db);
    const file = only(await findPayFiles(db, cipher, [input.id]));
    const years = await db
      .select()
      .from(taxYears)
      .where(eq(taxYears.userId, file.id))
      .orderBy(desc(taxYears.year));
    const withEntity = <Row extends { entityId: number }>(
      row: Row,
    ): Row & { entityName: string } => ({
      ...row,
      entityName: nameIn(names.entities, row.entityId),
    });
    const items = itemsFrom(await findItems(db), 'person');
    return {
      ...rowOf(caller, names, file),
      hireDate: file.spells.at(-1)?.hireDate ?? '',
      salaries: file.salaries.map(withEntity).reverse(),
      contractWages: file.contracts.toReversed(),
      assignments: file.assignments
        .map((row) => ({ ...row, schemeName: nameIn(names.schemes, row.schemeId) }))
        .reverse(),
      deductions: await db
        .select()
        .from(deductions)
        .where(eq(deductions.userId, file.id))
        .orderBy(desc(deductions.fromMonth), deductions.id),
      taxYears: years.map((row) => withEntity({ ...row, ...unseal(cipher, row.opening) })),
      options: {
        ...names,
        entityId: file.salaries.at(-1)?.entityId ?? file.entityId,
        items: items.map((item) => ({ id: item.id, name: textOf(item)[locale] })),
      },
    };
  }),
];
