import { and, eq, isNotNull } from 'drizzle-orm';
import type * as z from 'zod';
import { isQuiet } from '@/hrmserver/features/approvals/public';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { contains, mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { requirePresentStaff } from '@/hrmserver/platform/directory/present-staff';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { excludeHandOver } from '@/hrmserver/platform/identity/hand-over';
import { users } from '@/hrmserver/platform/identity/tables';
import { tell } from '@/hrmserver/platform/messages/tell';
import { forbidden, notFound, refused } from '@/hrmserver/platform/refusal';
import type {
  actionItem,
  listMyActionItems,
  saveActionItem,
  tickActionItem,
} from '@/lib/contract/meeting-records';
import { MEETING_LIMITS, recordPath } from '@/lib/contract/meeting-words';
import { lockRecord } from './record';
import { ACTION_ITEM, actionItems, meetings } from './tables';

type Item = z.output<typeof actionItem>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle says it
function selectItems({ db }: SignedIn) {
  return db
    .select({
      item: actionItems,
      ownerName: users.name,
      meetingTitle: meetings.title,
      organiserId: meetings.organiserId,
    })
    .from(actionItems)
    .innerJoin(users, eq(users.id, actionItems.ownerId))
    .innerJoin(meetings, eq(meetings.id, actionItems.meetingId));
}

function itemOf(
  { user }: SignedIn,
  { item, organiserId, ...names }: Awaited<ReturnType<typeof selectItems>>[number],
): Item {
  return {
    ...item,
    ...names,
    isDone: item.doneAt !== null,
    mayTick: [item.ownerId, organiserId].includes(user.id),
  };
}

export async function findItemsOf(caller: SignedIn, meetingId: number): Promise<Item[]> {
  const found = await selectItems(caller)
    .where(eq(actionItems.meetingId, meetingId))
    .orderBy(actionItems.id);
  return found.map((one) => itemOf(caller, one));
}

export async function findMyItems(
  caller: SignedIn,
  query: z.output<typeof listMyActionItems.request>,
): Promise<z.output<typeof listMyActionItems.reply>> {
  const where = and(
    eq(actionItems.ownerId, caller.user.id),
    contains(query.keyword, actionItems.title),
  );
  const rows = selectItems(caller)
    .where(where)
    .orderBy(isNotNull(actionItems.doneAt), actionItems.dueDate, actionItems.id);
  return mapPage(await readPage(rows, caller.db.$count(actionItems, where), query), (one) =>
    itemOf(caller, one),
  );
}

export function saveItem(
  caller: SignedIn,
  { id, version, dueDate, ...given }: z.output<typeof saveActionItem.request>,
): Promise<{ id: number }> {
  return caller.db.transaction(async (tx) => {
    await excludeHandOver(tx);
    const meeting = await lockRecord(tx, caller, given.meetingId);
    const old = id ? await lockRow(tx, actionItems, ACTION_ITEM, { id, version }) : undefined;
    if (old && old.meetingId !== meeting.id) throw notFound(ACTION_ITEM);
    if (
      !old &&
      (await tx.$count(actionItems, eq(actionItems.meetingId, meeting.id))) >=
        MEETING_LIMITS.actions
    )
      throw refused({
        zh: `一场会议最多 ${MEETING_LIMITS.actions} 个行动项`,
        en: `A meeting can have ${MEETING_LIMITS.actions} action items at most`,
      });
    if (old?.ownerId !== given.ownerId)
      await requirePresentStaff(tx, caller, 'ownerId', [given.ownerId]);
    const values = { ...given, dueDate: dueDate ?? null, version: (old?.version ?? 0) + 1 };
    const saved = only(
      await (old
        ? tx.update(actionItems).set(values).where(eq(actionItems.id, old.id)).returning()
        : tx.insert(actionItems).values(values).returning()),
    );
    if (saved.ownerId !== caller.user.id && !isQuiet(caller))
      await tell(tx, caller, [saved.ownerId], {
        key: `meeting-action:${saved.id}`,
        type: 'info',
        title: { zh: `请您跟进：${saved.title}`, en: `For you to do: ${saved.title}` },
        content: { zh: `来自会议“${meeting.title}”`, en: `From the meeting “${meeting.title}”` },
        link: recordPath('actions'),
      });
    return saved;
  });
}

export function deleteItem(caller: SignedIn, id: number): Promise<void> {
  return caller.db.transaction(async (tx) => {
    await lockRecord(tx, caller, (await requireRow(tx, actionItems, ACTION_ITEM, id)).meetingId);
    await tx.delete(actionItems).where(eq(actionItems.id, id));
  });
}

export async function tickItem(
  caller: SignedIn,
  { id, isDone }: z.output<typeof tickActionItem.request>,
): Promise<void> {
  const [found] = await selectItems(caller).where(eq(actionItems.id, id));
  if (!found) throw notFound(ACTION_ITEM);
  if (!itemOf(caller, found).mayTick)
    throw forbidden({
      zh: '只有负责人和会议组织者可以勾选',
      en: 'Only its owner and the organiser can tick it',
    });
  await caller.db
    .update(actionItems)
    .set({ doneAt: isDone ? caller.clock.now() : null })
    .where(eq(actionItems.id, id));
}
