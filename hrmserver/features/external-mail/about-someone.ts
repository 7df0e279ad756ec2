import { desc, eq, getTableColumns } from 'drizzle-orm';
import type { Tx } from '@/hrmserver/platform/database/database';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { eraseSent, sentMails, showSent } from '../mail/public';
import { externalMails } from './tables';

const MOST_LISTED = 100;

type Logged = Awaited<ReturnType<typeof showSent>>[number] & { templateName: string };

/** The latest mail that named this `interviewerId`, without its text. The area has checked the right. */
export async function findMailAbout(caller: SignedIn, interviewerId: string): Promise<Logged[]> {
  const { html, ...mail } = getTableColumns(sentMails);
  const rows = await caller.db
    .select({ mail, templateName: externalMails.templateName })
    .from(externalMails)
    .innerJoin(sentMails, eq(sentMails.id, externalMails.mailId))
    .where(eq(externalMails.interviewerId, interviewerId))
    .orderBy(desc(sentMails.id))
    .limit(MOST_LISTED);
  const shown = await showSent(caller, rows.map((row) => row.mail));
  return shown.map((one, at) => ({ ...one, templateName: rows[at]?.templateName ?? '' }));
}

/** Follow it with `removeDiscarded`, after the commit. */
export async function forgetMailAbout(tx: Tx, interviewerId: string): Promise<void> {
  const rows = await tx.select().from(externalMails).where(eq(externalMails.interviewerId, interviewerId));
  await eraseSent(tx, rows.map(({ mailId }) => mailId));
}
