import { and, eq, inArray, isNull, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { User } from '@/hrmserver/platform/identity/user';
import { stale, tooLarge } from '@/hrmserver/platform/refusal';
import { keyInUrl } from '@/hrmserver/platform/storage/files';
import { files } from '@/hrmserver/platform/storage/tables';
import { MAX_DRAFTS, type draftContent, type saveDraft } from '@/lib/contract/mail-drafts';
import { requireMailbox } from '../policy';
import { mailDrafts } from './tables';

export const MAIL_DRAFT = 'mail-draft';

const MOST_FILES_KEPT = 2000;

export function isOwnDraft(user: User, key: string): SQL | undefined {
  return and(eq(mailDrafts.userId, user.id), eq(mailDrafts.key, key));
}

export async function mayReadDraftFile(db: Db, user: User, id: number): Promise<boolean> {
  const isTheirs = and(eq(mailDrafts.id, id), eq(mailDrafts.userId, user.id));
  return (await db.$count(mailDrafts, isTheirs)) > 0;
}

/** Resolves to the new version. A save that has not seen the last one is refused. */
export async function storeDraft(
  caller: SignedIn,
  { emailId, key, version, content }: z.output<typeof saveDraft.request>,
): Promise<number> {
  const { db, user, clock } = caller;
  const mailbox = await requireMailbox(caller, 'send', { id: emailId });
  const others = and(eq(mailDrafts.userId, user.id), sql`${mailDrafts.key} <> ${key}`);
  if ((await db.$count(mailDrafts, others)) >= MAX_DRAFTS) {
    throw tooLarge({
      zh: `草稿最多保存 ${MAX_DRAFTS} 封，请先删除一些`,
      en: `At most ${MAX_DRAFTS} drafts are kept; delete some first`,
    });
  }
  const values = {
    mailboxId: mailbox.id,
    subject: content.subject,
    recipients: [...content.to, ...content.cc].slice(0, 20).join(';'),
    content,
    savedAt: clock.now(),
  };
  return db.transaction(async (tx) => {
    const [draft] = await tx
      .insert(mailDrafts)
      .values({ ...values, key, userId: user.id })
      .onConflictDoUpdate({
        target: [mailDrafts.userId, mailDrafts.key],
        set: { ...values, version: sql`${mailDrafts.version} + 1` },
        setWhere: eq(mailDrafts.version, version ?? 0),
      })
      .returning({ id: mailDrafts.id, version: mailDrafts.version });
    if (!draft) throw stale();
    await holdUploads(tx, user, draft.id, content);
    return draft.version;
  });
}

/** An upload that no record has is cleared in time. The draft takes it, address and all. */
async function holdUploads(
  tx: Tx,
  user: User,
  ownerId: number,
  content: z.output<typeof draftContent>,
): Promise<void> {
  const shown = [...content.body.matchAll(/ src="(\/[^"]*)"/g)].map(([, url = '']) => url);
  const keys = [...content.files.map(({ url }) => url), ...shown]
    .flatMap((url) => keyInUrl(url) ?? [])
    .slice(0, MOST_FILES_KEPT);
  if (keys.length === 0) return;
  await tx
    .update(files)
    .set({ ownerKind: MAIL_DRAFT, ownerId })
    .where(and(inArray(files.key, keys), eq(files.uploadedBy, user.id), isNull(files.ownerKind)));
}

/** Its files become plain uploads again, since another open window may still be using them. */
export function removeDraft({ db, user, clock }: SignedIn, key: string): Promise<void> {
  return db.transaction(async (tx) => {
    const [draft] = await tx
      .delete(mailDrafts)
      .where(isOwnDraft(user, key))
      .returning({ id: mailDrafts.id });
    if (!draft) return;
    await tx
      .update(files)
      .set({ ownerKind: null, ownerId: null, createdAt: clock.now() })
      .where(and(eq(files.ownerKind, MAIL_DRAFT), eq(files.ownerId, draft.id)));
  });
}
