import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { audit } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import { whenTaken } from '@/hrmserver/platform/database/taken';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue } from '@/hrmserver/platform/refusal';
import {
  createLifeEvent,
  deleteLifeEvent,
  EDIT_LIFE_EVENTS,
  pageLifeEvents,
  updateLifeEvent,
  type lifeEventForm,
} from '@/lib/contract/greeting-plan';
import { lifeEvents, UNIQUE_LIFE_EVENT, type LifeEvent } from '../tables';
import { findEvents } from './find-events';

const WHAT = { zh: '婚育喜事', en: 'marriage or birth' };

export const eventActions = editActions(
  'lifeEvent',
  { ...WHAT, en: 'a marriage or birth' },
  {
    kind: { zh: '类型', en: 'Kind' },
    date: { zh: '日期', en: 'Date' },
    greetDate: { zh: '祝福日期', en: 'Greeted on' },
  },
);

const blameDuplicate = whenTaken(UNIQUE_LIFE_EVENT, 'date', {
  zh: '这件喜事已经登记过了',
  en: 'This has been recorded already',
});

/** Resolves to their name. */
async function requireInScope(tx: Tx, { user }: SignedIn, userId: number): Promise<string> {
  const [person] = await tx
    .select({ name: users.name })
    .from(users)
    .where(and(eq(users.id, userId), peopleInScope(user, EDIT_LIFE_EVENTS)));
  if (person) return person.name;
  throw badValue('userId', {
    zh: '该员工不存在，或不在您的数据范围内',
    en: 'That person does not exist, or is outside your data scope',
  });
}

function valuesOf(
  { clock }: SignedIn,
  { userId, kind, date, greetDate }: z.output<typeof lifeEventForm>,
  old?: LifeEvent,
): Omit<LifeEvent, 'id' | 'version' | 'isGreeted'> {
  const today = clock.today();
  if (greetDate && greetDate < today && greetDate !== old?.greetDate) {
    throw badValue('greetDate', {
      zh: '祝福日期不能早于今天',
      en: "It can't be greeted before today",
    });
  }
  return { userId, kind, date, greetDate: greetDate || (date > today ? date : today) };
}

function requireUnchangedIfGreeted(old: LifeEvent, values: Partial<LifeEvent>): void {
  const field = (['userId', 'kind', 'greetDate'] as const).find(
    (name) => values[name] !== old[name],
  );
  if (!field || !old.isGreeted) return;
  throw badValue(field, {
    zh: '祝福已经发出，不能再改。如需重发，请删除后重新登记',
    en: 'Its greeting has gone, so this is settled. To send another, delete it and record it again',
  });
}

export const eventRoutes: Route[] = [
  handle(pageLifeEvents, (caller) => findEvents(caller, caller.input)),

  handle(createLifeEvent, (caller) => {
    const values = valuesOf(caller, caller.input);
    return caller.db
      .transaction(async (tx) => {
        const target = await requireInScope(tx, caller, values.userId);
        await audit(tx, caller, eventActions.add, { target, after: asText(values) });
        return only(await tx.insert(lifeEvents).values(values).returning());
      })
      .catch(blameDuplicate);
  }),

  handle(updateLifeEvent, (caller) =>
    caller.db
      .transaction(async (tx) => {
        const old = await lockRow(tx, lifeEvents, WHAT, caller.input);
        await requireInScope(tx, caller, old.userId);
        const values = valuesOf(caller, caller.input, old);
        const target = await requireInScope(tx, caller, values.userId);
        requireUnchangedIfGreeted(old, values);
        await tx
          .update(lifeEvents)
          .set({ ...values, version: old.version + 1 })
          .where(eq(lifeEvents.id, old.id));
        await audit(tx, caller, eventActions.change, {
          target,
          before: asText(old),
          after: asText(values),
        });
      })
      .catch(blameDuplicate),
  ),

  handle(deleteLifeEvent, (caller) =>
    caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, lifeEvents, WHAT, caller.input);
      const target = await requireInScope(tx, caller, old.userId);
      await tx.delete(lifeEvents).where(eq(lifeEvents.id, old.id));
      await audit(tx, caller, eventActions.remove, { target, before: asText(old) });
    }),
  ),
];
