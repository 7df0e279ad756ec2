import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import { editActions } from '@/hrmserver/platform/audit/edit-actions';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only, readPage } from '@/hrmserver/platform/database/queries';
import { whenTaken } from '@/hrmserver/platform/database/taken';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { refused } from '@/hrmserver/platform/refusal';
import {
  createTemplate,
  deleteTemplate,
  listTemplates,
  MOST_TEMPLATES,
  updateTemplate,
  type templateForm,
} from '@/lib/contract/seal-register';
import { templates, UNIQUE_TEMPLATE } from './tables';

const TEMPLATE = { zh: '用印模板', en: 'template' };

export const templateActions = editActions(
  'sealTemplate',
  { ...TEMPLATE, en: 'a seal template' },
  {},
);

function checked({
  name,
  spots,
  straddle = null,
}: z.output<typeof templateForm>): typeof templates.$inferInsert {
  if (spots.length > 0 || straddle !== null) return { name, spots, straddle };
  throw refused({ zh: '请至少放置一处印章', en: 'Place the seal at least once' });
}

const taken = whenTaken(UNIQUE_TEMPLATE, 'name');

export const templateRoutes: Route[] = [
  handle(listTemplates, ({ db, input }) =>
    readPage(db.select().from(templates).orderBy(templates.id), db.$count(templates), input),
  ),

  handle(createTemplate, (caller) =>
    caller.db
      .transaction(async (tx) => {
        if ((await tx.$count(templates)) >= MOST_TEMPLATES)
          throw refused({
            zh: `最多 ${MOST_TEMPLATES} 个模板`,
            en: `There can be ${MOST_TEMPLATES} templates at most`,
          });
        const { id, name } = only(
          await tx.insert(templates).values(checked(caller.input)).returning(),
        );
        await audit(tx, caller, templateActions.add, { target: name });
        return { id };
      })
      .catch(taken),
  ),

  handle(updateTemplate, (caller) =>
    caller.db
      .transaction(async (tx) => {
        const { id, name, version } = await lockRow(tx, templates, TEMPLATE, caller.input);
        await tx
          .update(templates)
          .set({ ...checked(caller.input), version: version + 1 })
          .where(eq(templates.id, id));
        await audit(tx, caller, templateActions.change, { target: name });
      })
      .catch(taken),
  ),

  handle(deleteTemplate, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, name } = await lockRow(tx, templates, TEMPLATE, caller.input);
      await tx.delete(templates).where(eq(templates.id, id));
      await audit(tx, caller, templateActions.remove, { target: name });
    }),
  ),
];
