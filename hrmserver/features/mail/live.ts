import { inArray } from 'drizzle-orm';
import type { Db } from '@/hrmserver/platform/database/database';
import { theseUsers, type LiveTopic } from '@/hrmserver/platform/realtime/live-topic';
import {
  countUnread,
  getConversation,
  listMyMailboxes,
  listReceivedMail,
} from '@/lib/contract/mail';
import { listUnusableAddresses } from '@/lib/contract/mail-contacts';
import { listDeletedMail } from '@/lib/contract/mail-deleting';
import { countSentMail, getSentMail, listSentMail } from '@/lib/contract/mail-sending';
import type { MailboxRight } from './policy';
import { mailboxMembers } from './tables';

export async function membersOf(
  db: Db,
  mailboxIds: number[],
  right: MailboxRight = 'read',
): Promise<number[]> {
  const members = await db
    .select()
    .from(mailboxMembers)
    .where(inArray(mailboxMembers.mailboxId, mailboxIds));
  return members.filter(({ maySend }) => maySend || right === 'read').map(({ userId }) => userId);
}

/** Carries the ids of people, since one who has lost a mailbox is no longer its member. */
export const ownMailboxesChanged: LiveTopic = {
  name: 'mail.own',
  calls: [listMyMailboxes],
  audience: theseUsers,
};

/** This and those below carry the ids of mailboxes. */
export const inboxChanged: LiveTopic = {
  name: 'mail.inbox',
  calls: [listReceivedMail, countUnread, getConversation, listDeletedMail],
  audience: membersOf,
};

export const sentChanged: LiveTopic = {
  name: 'mail.sent',
  calls: [listSentMail, countSentMail, getSentMail],
  audience: (db, ids) => membersOf(db, ids, 'send'),
};

/** The same event, for those who only read: an inbox shows who has answered. */
export const answersChanged: LiveTopic = {
  name: sentChanged.name,
  calls: [listReceivedMail, getConversation],
  audience: membersOf,
};

export const syncChanged: LiveTopic = {
  name: 'mail.sync',
  calls: [listMyMailboxes],
  audience: membersOf,
};

export const marksChanged: LiveTopic = {
  name: 'mail.marks',
  calls: [listUnusableAddresses],
  audience: (db, ids) => membersOf(db, ids, 'send'),
};
