import { and, desc, eq } from 'drizzle-orm';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { notFound } from '@/hrmserver/platform/refusal';
import { deleteDraft, getDraft, listDrafts, saveDraft } from '@/lib/contract/mail-drafts';
import { requireMailbox } from '../policy';
import { isOwnDraft, removeDraft, storeDraft } from './store-draft';
import { mailDrafts } from './tables';

export const draftRoutes: Route[] = [
  handle(listDrafts, async (caller) => {
    const { db, user, clock, input } = caller;
    const mailbox = await requireMailbox(caller, 'send', { id: input.emailId });
    const { key, subject, recipients, savedAt } = mailDrafts;
    const rows = await db
      .select({ key, subject, toPerson: recipients, savedAt })
      .from(mailDrafts)
      .where(and(eq(mailDrafts.userId, user.id), eq(mailDrafts.mailboxId, mailbox.id)))
      .orderBy(desc(savedAt), desc(mailDrafts.id));
    return { list: rows.map((row) => ({ ...row, updateTime: clock.format(row.savedAt) })) };
  }),

  handle(getDraft, async (caller) => {
    const { db, user, input } = caller;
    const mailbox = await requireMailbox(caller, 'send', { id: input.emailId });
    const [draft] = await db
      .select()
      .from(mailDrafts)
      .where(and(isOwnDraft(user, input.key), eq(mailDrafts.mailboxId, mailbox.id)));
    if (!draft) throw notFound({ zh: '草稿', en: 'draft' });
    return draft;
  }),

  handle(saveDraft, async (caller) => ({ version: await storeDraft(caller, caller.input) })),

  handle(deleteDraft, (caller) => removeDraft(caller, caller.input.key)),
];
