import { and, eq } from 'drizzle-orm';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import { isInUse } from '../policy';
import { mailboxes, mailboxMembers } from '../tables';

/** Nobody inherits a mailbox, or recording a leaving would be a way to read someone's mail. */
export const mailboxHandOver: HandOver = {
  async describe(db, leaverId) {
    const held = await db
      .select({ name: mailboxes.name })
      .from(mailboxMembers)
      .innerJoin(mailboxes, eq(mailboxes.id, mailboxMembers.mailboxId))
      .where(and(eq(mailboxMembers.userId, leaverId), isInUse));
    return held.map(({ name }) => ({
      zh: `不能再使用“${name}”；邮件保留，可由管理员另行分配`,
      en: `They lose ${name}. Its mail stays, and an administrator can give it to someone`,
    }));
  },

  async run(tx, _services, { leaverId }) {
    await tx.delete(mailboxMembers).where(eq(mailboxMembers.userId, leaverId));
  },
};
