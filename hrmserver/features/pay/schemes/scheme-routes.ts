import { eq } from 'drizzle-orm';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { whenInUse, whenTaken } from '@/hrmserver/platform/database/taken';
import { handle } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import {
  createScheme,
  deleteScheme,
  listSchemes,
  previewScheme,
  updateScheme,
} from '@/lib/contract/pay-schemes';
import { schemeActions } from '../audit-actions';
import { checkLines, readStored, wordFormula, type SchemeLine } from '../rules/book';
import { previewLines } from '../rules/preview';
import { SCHEME, schemes, UNIQUE_SCHEME } from '../tables';
import { countPeople } from './assignments';
import { findItems, lockBook } from './find-book';

const explainTaken = whenTaken(UNIQUE_SCHEME, 'name');

async function storedLines(tx: Tx, typed: SchemeLine[]): Promise<SchemeLine[]> {
  await lockBook(tx);
  return checkLines(typed, await findItems(tx)).map(({ fault, ...line }, at) => {
    if (fault) throw badValue(`lines.${at}.${fault.field}`, fault.text);
    return line;
  });
}

export const schemeRoutes = [
  handle(listSchemes, async (caller) => {
    const { db, input, locale } = caller;
    const items = await findItems(db);
    const counts = await countPeople(db, caller);
    const rows = db.select().from(schemes).orderBy(schemes.id);
    return mapPage(await readPage(rows, db.$count(schemes), input), (scheme) => ({
      ...scheme,
      people: counts.get(scheme.id) ?? 0,
      lines: scheme.lines.map(({ itemId, formula }) => ({
        itemId,
        formula: wordFormula(readStored(formula), items, locale),
      })),
    }));
  }),

  handle(createScheme, (caller) =>
    caller.db.transaction(async (tx) => {
      const values = { ...caller.input, lines: await storedLines(tx, caller.input.lines) };
      const scheme = only(await tx.insert(schemes).values(values).returning().catch(explainTaken));
      await audit(tx, caller, schemeActions.add, { target: scheme.name });
      return scheme;
    }),
  ),

  handle(updateScheme, (caller) =>
    caller.db.transaction(async (tx) => {
      const { input } = caller;
      const lines = await storedLines(tx, input.lines);
      const old = await lockRow(tx, schemes, SCHEME, input);
      await tx
        .update(schemes)
        .set({ ...input, lines, version: old.version + 1 })
        .where(eq(schemes.id, old.id))
        .catch(explainTaken);
      await audit(tx, caller, schemeActions.change, { target: input.name });
    }),
  ),

  handle(deleteScheme, (caller) =>
    caller.db.transaction(async (tx) => {
      const scheme = await lockRow(tx, schemes, SCHEME, caller.input);
      const inUse = {
        zh: '有人正在或曾经使用这个方案',
        en: 'People have this scheme, or have had it',
      };
      await tx.delete(schemes).where(eq(schemes.id, scheme.id)).catch(whenInUse(inUse));
      await audit(tx, caller, schemeActions.remove, { target: scheme.name });
    }),
  ),

  handle(previewScheme, async ({ db, input, locale }) =>
    previewLines(input, await findItems(db), locale),
  ),
];
