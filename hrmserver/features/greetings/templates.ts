import { and, desc, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import type { Clock } from '@/hrmserver/platform/clock';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { contains, mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import {
  createGreetingTemplate,
  deleteGreetingTemplate,
  getGreetingTemplate,
  listGreetingTemplates,
  updateGreetingTemplate,
  type greetingTemplate,
} from '@/lib/contract/greetings';
import { requireKnownVariables } from './check-greeting';
import { greetingTemplates as templates } from './tables';

const WHAT = { zh: '祝福模板', en: 'greeting template' };

export const templateActions = editActions(
  'greetingTemplate',
  { ...WHAT, en: 'a greeting template' },
  { title: { zh: '名称', en: 'Name' }, content: { zh: '内容', en: 'Text' } },
);

function showTemplate(
  clock: Clock,
  row: typeof templates.$inferSelect,
): z.output<typeof greetingTemplate> {
  return { ...row, createDate: clock.format(row.createdAt) };
}

export const templateRoutes: Route[] = [
  handle(listGreetingTemplates, async ({ db, clock, input }) => {
    const where = and(
      input.type ? eq(templates.type, input.type) : undefined,
      contains(input.title, templates.title, templates.content),
    );
    const rows = db.select().from(templates).where(where).orderBy(desc(templates.id));
    return mapPage(await readPage(rows, db.$count(templates, where), input), (row) =>
      showTemplate(clock, row),
    );
  }),

  handle(getGreetingTemplate, async ({ db, clock, input }) =>
    showTemplate(clock, await requireRow(db, templates, WHAT, input.id)),
  ),

  handle(createGreetingTemplate, (caller) => {
    const { db, clock, input } = caller;
    requireKnownVariables('content', input.content, input.type);
    return db.transaction(async (tx) => {
      await audit(tx, caller, templateActions.add, { target: input.title, after: asText(input) });
      return only(
        await tx
          .insert(templates)
          .values({ ...input, createdAt: clock.now() })
          .returning(),
      );
    });
  }),

  handle(updateGreetingTemplate, (caller) => {
    const { title, type, content } = caller.input;
    requireKnownVariables('content', content, type);
    return caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, templates, WHAT, caller.input);
      await tx
        .update(templates)
        .set({ title, type, content, version: old.version + 1 })
        .where(eq(templates.id, old.id));
      await audit(tx, caller, templateActions.change, {
        target: title,
        before: asText(old),
        after: { title, content },
      });
    });
  }),

  handle(deleteGreetingTemplate, (caller) =>
    caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, templates, WHAT, caller.input);
      await tx.delete(templates).where(eq(templates.id, old.id));
      await audit(tx, caller, templateActions.remove, { target: old.title, before: asText(old) });
    }),
  ),
];
