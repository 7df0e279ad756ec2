import { desc, eq, getTableColumns } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { eraseSent, sentMails, showSent } from '../mail/public';
import { externalMails } from './tables';

const MOST_LISTED = 100;

/** The latest mail that named this `interviewerId`, without its text. The area has checked the right. */
export async function findMailAbout(
  caller: SignedIn,
  interviewerId: string,
): ReturnType<typeof showSent> {
  const { html, ...columns } = getTableColumns(sentMails);
  const mails = await caller.db
    .select(columns)
    .from(externalMails)
    .innerJoin(sentMails, eq(sentMails.id, externalMails.mailId))
    .where(eq(externalMails.interviewerId, interviewerId))
    .orderBy(desc(sentMails.id))
    .limit(MOST_LISTED);
  return showSent(caller, mails);
}

/** Follow it with `removeDiscarded`, after the commit. */
export async function forgetMailAbout(tx: Tx, interviewerId: string): Promise<void> {
  const rows = await tx
    .select()
    .from(externalMails)
    .where(eq(externalMails.interviewerId, interviewerId));
  await eraseSent(
    tx,
    rows.map(({ mailId }) => mailId),
  );
}
