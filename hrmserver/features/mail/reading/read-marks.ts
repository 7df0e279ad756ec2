import { and, eq, inArray } from 'drizzle-orm';
import { publish } from '@/hrmserver/platform/events';
import { settle } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import { inboxChanged } from '../live';
import { receivedMails } from '../tables';
import { announcementKey } from './announce';

/** The marks are the mailbox's, so they change for all its readers. Other ids are passed over. */
export function setRead(
  services: Services,
  mailboxId: number,
  ids: number[],
  isRead: boolean,
): Promise<void> {
  const { id } = receivedMails;
  return services.db.transaction(async (tx) => {
    const changed = await tx
      .update(receivedMails)
      .set({ isRead })
      .where(
        and(
          eq(receivedMails.mailboxId, mailboxId),
          inArray(id, ids),
          eq(receivedMails.isRead, !isRead),
        ),
      )
      .returning({ id });
    for (const mail of isRead ? changed : []) await settle(tx, services, announcementKey(mail.id));
    if (changed.length > 0) await publish(tx, inboxChanged, [mailboxId]);
  });
}
