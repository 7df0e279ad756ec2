import { eq, sql } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { handle } from '@/hrmserver/platform/http/route';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import { plainHeading } from '@/hrmserver/platform/sheets/read-sheet';
import {
  createPayItem,
  deletePayItem,
  listPayItems,
  MOST_ITEMS,
  updatePayItem,
  type itemForm,
} from '@/lib/contract/pay-schemes';
import { VARIABLE_NAMES } from '@/lib/contract/pay-words';
import { itemActions } from '../audit-actions';
import { SALARY_HEADINGS } from '../people/columns';
import { textOf } from '../rules/book';
import { entries, ITEM, items, salaries, schemes } from '../tables';
import { findBook, findItems, lockBook } from './find-book';

type Form = z.output<typeof itemForm>;

/** A name must tell an item apart in a formula, and as the heading of an import's column. */
async function checkItem(tx: Tx, form: Form, id?: number): Promise<void> {
  const others = [...(await findItems(tx)).values()].filter((item) => item.id !== id);
  if (others.length >= MOST_ITEMS)
    throw refused({
      zh: `最多 ${MOST_ITEMS} 个薪资项目`,
      en: `There can be ${MOST_ITEMS} pay items at most`,
    });
  const taken = [
    ...others.flatMap(({ name, nameEn }) => [name, nameEn]),
    ...Object.entries(VARIABLE_NAMES).flatMap(([key, { zh, en }]) => [key, zh, en]),
    ...SALARY_HEADINGS,
  ].map(plainHeading);
  for (const field of ['name', 'nameEn'] as const) {
    if (form[field] && taken.includes(plainHeading(form[field])))
      throw badValue(field, {
        zh: '与已有的项目、变量或导入列重名（括号中的内容不算）',
        en: "An item, a variable or an import's column has that name; a part in brackets doesn't count",
      });
  }
  if (form.isProrated && form.source === 'entry')
    throw badValue('isProrated', {
      zh: '每月录入的金额不按天折算',
      en: 'An amount that is entered in a run is never prorated',
    });
}

async function requireUnused(tx: Tx, id: number): Promise<void> {
  const book = await findBook(tx);
  const [schemeId] =
    [...book.schemes].find(([, { formulas }]) =>
      [...formulas].some(([key, { keys }]) => [key, ...keys].includes(String(id))),
    ) ?? [];
  if (schemeId) {
    const { name } = only(await tx.select().from(schemes).where(eq(schemes.id, schemeId)));
    throw refused({ zh: `方案“${name}”用到这个项目`, en: `The scheme “${name}” uses this item` });
  }
  for (const table of [salaries, entries]) {
    if ((await tx.$count(table, sql`${table.itemIds} @> ${`[${id}]`}::text::jsonb`)) > 0)
      throw refused({
        zh: '薪资档案或工资批次中有这个项目的金额',
        en: 'A salary or a run holds an amount for this item',
      });
  }
}

export const itemRoutes = [
  handle(listPayItems, async ({ db, input, locale }) => {
    const rows = db.select().from(items).orderBy(items.sort, items.id);
    return mapPage(await readPage(rows, db.$count(items), input), (item) => ({
      ...item,
      key: item.key ?? '',
      label: textOf(item)[locale],
    }));
  }),

  handle(createPayItem, (caller) =>
    caller.db.transaction(async (tx) => {
      await lockBook(tx);
      await checkItem(tx, caller.input);
      const item = only(await tx.insert(items).values(caller.input).returning());
      await audit(tx, caller, itemActions.add, { target: item.name });
      return item;
    }),
  ),

  handle(updatePayItem, (caller) =>
    caller.db.transaction(async (tx) => {
      const { input } = caller;
      await lockBook(tx);
      const old = await lockRow(tx, items, ITEM, input);
      for (const field of ['type', 'source', ...(old.key ? ['isTaxable' as const] : [])] as const) {
        if (input[field] !== old[field])
          throw badValue(field, {
            zh: '这一项不能修改，请另建一个项目',
            en: "This can't be changed; add another item",
          });
      }
      await checkItem(tx, input, old.id);
      await tx
        .update(items)
        .set({ ...input, version: old.version + 1 })
        .where(eq(items.id, old.id));
      await audit(tx, caller, itemActions.change, { target: input.name });
    }),
  ),

  handle(deletePayItem, (caller) =>
    caller.db.transaction(async (tx) => {
      await lockBook(tx);
      const item = await lockRow(tx, items, ITEM, caller.input);
      if (item.key)
        throw refused({ zh: '内置项目不能删除', en: "A built-in item can't be deleted" });
      await requireUnused(tx, item.id);
      await tx.delete(items).where(eq(items.id, item.id));
      await audit(tx, caller, itemActions.remove, { target: item.name });
    }),
  ),
];
