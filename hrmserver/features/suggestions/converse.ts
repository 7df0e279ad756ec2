import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import { dayAfter } from '@/lib/common/days';
import type { handleSuggestion, replyAsAuthor } from '@/lib/contract/suggestions';
import { tellAuthor, tellHandlers } from './announce';
import { startOfToday } from './anonymity';
import { BOX } from './boxes';
import { findByReceipt, notYours, requireStanding, WHAT } from './policy';
import { boxes, replies, suggestions, type Suggestion } from './tables';

const MAX_REPLIES = 200;

async function addReply(tx: Tx, values: typeof replies.$inferInsert): Promise<string> {
  return `reply:${only(await tx.insert(replies).values(values).returning()).id}`;
}

async function change(tx: Tx, id: number, values: Partial<Suggestion>): Promise<void> {
  await tx.update(suggestions).set(values).where(eq(suggestions.id, id));
}

export async function addAuthorReply(
  caller: SignedIn,
  { id, receipt, content }: z.output<typeof replyAsAuthor.request>,
): Promise<void> {
  const { db, clock, user } = caller;
  if (!receipt) await requireStanding(db, user, id, ({ isAuthor }) => isAuthor);
  else if ((await findByReceipt(db, receipt))?.id !== id) throw notYours();

  await db.transaction(async (tx) => {
    const row = await lockRow(tx, suggestions, WHAT, { id });
    if (row.status === 'closed')
      throw refused({ zh: '这条建议已关闭，不能再补充', en: 'This suggestion is closed' });
    if ((await tx.$count(replies, eq(replies.suggestionId, id))) >= MAX_REPLIES) {
      throw refused({
        zh: `一条建议最多 ${MAX_REPLIES} 条回复，请另提一条`,
        en: `A suggestion holds ${MAX_REPLIES} replies at most; make a new one`,
      });
    }
    const createdAt = row.authorId ? clock.now() : startOfToday(clock);
    const key = await addReply(tx, {
      suggestionId: id,
      kind: 'author',
      userId: row.authorId,
      content,
      createdAt,
    });
    const { replyDays } = await requireRow(tx, boxes, BOX, row.boxId);
    await change(tx, id, {
      status: row.status === 'answered' ? 'inProgress' : row.status,
      dueDate: row.dueDate ?? dayAfter(clock.today(), replyDays),
    });
    await tellHandlers(tx, caller, row, {
      key,
      title: { zh: '建议有新的补充', en: 'A suggestion was added to' },
    });
  });
}

export async function addHandlerReply(
  caller: SignedIn,
  { id, content, outcome }: z.output<typeof handleSuggestion.request>,
): Promise<void> {
  const { db, clock, user } = caller;
  await requireStanding(db, user, id, ({ isHandler }) => isHandler);
  if (!content && ['note', 'answered', 'declined'].includes(outcome)) {
    throw badValue('content', { zh: '请填写内容', en: 'Write something first' });
  }
  await db.transaction(async (tx) => {
    const row = await lockRow(tx, suggestions, WHAT, { id });
    const reply = { suggestionId: id, userId: user.id, content, createdAt: clock.now() };
    if (outcome === 'note') return void (await addReply(tx, { ...reply, kind: 'note' }));
    const key = await addReply(tx, { ...reply, kind: 'handler', status: outcome });
    // Taking it up is no answer, so the deadline stands, or starts again for one that is reopened.
    const { replyDays } = await requireRow(tx, boxes, BOX, row.boxId);
    const dueDate =
      outcome === 'inProgress' ? (row.dueDate ?? dayAfter(clock.today(), replyDays)) : null;
    await change(tx, id, { status: outcome, dueDate });
    await tellAuthor(tx, caller, row, {
      key,
      title: { zh: '您的建议有新进展', en: 'News of your suggestion' },
    });
  });
}

export async function moderate(caller: SignedIn, id: number, isPublic: boolean): Promise<void> {
  const row = await requireStanding(caller.db, caller.user, id, ({ isHandler }) => isHandler);
  if (row.visibility === 'private') {
    throw refused({
      zh: '作者没有选择公开这条建议',
      en: 'Its author did not ask for it to be public',
    });
  }
  const visibility = isPublic ? 'public' : 'withheld';
  const title = isPublic
    ? { zh: '您的建议已公开', en: 'Your suggestion is now public' }
    : { zh: '您的建议未予公开', en: 'Your suggestion is not being shown to others' };
  await caller.db.transaction(async (tx) => {
    await change(tx, id, { visibility });
    await tellAuthor(tx, caller, row, { key: visibility, title });
  });
}
