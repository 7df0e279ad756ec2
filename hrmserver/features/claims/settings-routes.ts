import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { ranks } from '@/hrmserver/features/organisation/public';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { whenTaken } from '@/hrmserver/platform/database/taken';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import {
  createCategory,
  deleteCategory,
  getClaimSettings,
  listCategories,
  MOST_CATEGORIES,
  updateCategory,
  updateClaimSettings,
  type BankColumn,
  type categoryForm,
} from '@/lib/contract/claim-settings';
import { categories, lines, settings, UNIQUE_CATEGORY, type Category } from './tables';

const CATEGORY = { zh: '费用类别', en: 'category' };

const categoryActions = editActions(
  'claimCategory',
  { ...CATEGORY, en: 'a category of expense' },
  {
    name: { zh: '名称', en: 'Name' },
    limit: { zh: '标准', en: 'Limit' },
    exceptions: { zh: '其他标准', en: 'Other limits' },
    isStrict: { zh: '超标不能提交', en: 'Refuses more' },
    needsInvoice: { zh: '须有发票', en: 'Needs an invoice' },
    isOn: { zh: '启用', en: 'In use' },
  },
);

const changeAction: AuditAction = {
  name: 'claimSettings.change',
  label: { zh: '修改报销设置', en: 'Changed the settings for claims' },
  fields: {
    maxAgeDays: { zh: '报销期限（天）', en: 'Days to claim' },
    bankColumns: { zh: '银行付款表', en: 'Bank sheet' },
  },
};

export const settingsActions = [...Object.values(categoryActions), changeAction];

type Stored = Omit<Category, 'id' | 'version'>;

function rowOf(form: z.output<typeof categoryForm>): Stored {
  const seen = new Set<string>();
  for (const [at, { rankId, city }] of form.exceptions.entries()) {
    const field = `exceptions.${at}.city`;
    if (!rankId && !city)
      throw badValue(field, { zh: '请指定职级或城市', en: 'Give a rank, a city or both' });
    const key = `${rankId ?? ''}:${city}`;
    if (seen.has(key))
      throw badValue(field, {
        zh: '这个职级和城市已有标准',
        en: 'This rank and city have a limit already',
      });
    seen.add(key);
  }
  return { ...form, limit: form.limit || null };
}

const loggedCategory = (row: Stored): Record<string, string> =>
  asText({
    ...row,
    exceptions: row.exceptions.map(({ city, limit }) => `${city} ${limit}`.trim()),
  });

const loggedSettings = (row: {
  maxAgeDays: number;
  bankColumns: BankColumn[];
}): Record<string, string> =>
  asText({
    ...row,
    bankColumns: row.bankColumns.map((one) => `${one.heading}=${one.text || one.field}`),
  });

function requirePayable(columns: BankColumn[]): void {
  const has = (...fields: BankColumn['field'][]): boolean =>
    columns.some(({ field }) => fields.includes(field));
  if (has('account') && has('amount', 'amountInFen')) return;
  throw refused({
    zh: '银行付款表须有收款账号和金额两列',
    en: 'The bank sheet needs a column for the account and one for the amount',
  });
}

const taken = whenTaken(UNIQUE_CATEGORY, 'name');

export const settingsRoutes: Route[] = [
  handle(listCategories, async ({ db, input }) => {
    const rows = db.select().from(categories).orderBy(categories.sort, categories.id);
    const page = await readPage(rows, db.$count(categories), input);
    return mapPage(page, (row) => ({ ...row, limit: row.limit ?? '' }));
  }),

  handle(createCategory, (caller) =>
    caller.db
      .transaction(async (tx) => {
        if ((await tx.$count(categories)) >= MOST_CATEGORIES)
          throw refused({
            zh: `最多 ${MOST_CATEGORIES} 个费用类别`,
            en: `There can be ${MOST_CATEGORIES} categories at most`,
          });
        const made = only(await tx.insert(categories).values(rowOf(caller.input)).returning());
        await audit(tx, caller, categoryActions.add, {
          target: made.name,
          after: loggedCategory(made),
        });
        return { id: made.id };
      })
      .catch(taken),
  ),

  handle(updateCategory, (caller) =>
    caller.db
      .transaction(async (tx) => {
        const old = await lockRow(tx, categories, CATEGORY, caller.input);
        const row = { ...rowOf(caller.input), version: old.version + 1 };
        await tx.update(categories).set(row).where(eq(categories.id, old.id));
        await audit(tx, caller, categoryActions.change, {
          target: old.name,
          before: loggedCategory(old),
          after: loggedCategory(row),
        });
      })
      .catch(taken),
  ),

  handle(deleteCategory, (caller) =>
    caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, categories, CATEGORY, caller.input);
      if ((await tx.$count(lines, eq(lines.categoryId, old.id))) > 0)
        throw refused({
          zh: '已有报销单使用这个类别，只能停用',
          en: 'Claims use this category, so it can only be turned off',
        });
      await tx.delete(categories).where(eq(categories.id, old.id));
      await audit(tx, caller, categoryActions.remove, {
        target: old.name,
        before: loggedCategory(old),
      });
    }),
  ),

  handle(getClaimSettings, async ({ db }) => ({
    ...only(await db.select().from(settings)),
    ranks: await db.select().from(ranks).orderBy(ranks.sort, ranks.id),
  })),

  handle(updateClaimSettings, (caller) =>
    caller.db.transaction(async (tx) => {
      const { input } = caller;
      requirePayable(input.bankColumns);
      const { id } = only(await tx.select().from(settings));
      const old = await lockRow(tx, settings, CATEGORY, { id, version: input.version });
      await tx.update(settings).set({ ...input, version: old.version + 1 });
      await audit(tx, caller, changeAction, {
        target: '',
        before: loggedSettings(old),
        after: loggedSettings(input),
      });
    }),
  ),
];
