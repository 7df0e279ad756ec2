import { and, eq, inArray, isNull, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { amongFound } from '@/hrmserver/platform/database/bulk';
import { contains, within } from '@/hrmserver/platform/database/queries';
import { mayContain } from '@/hrmserver/platform/search/text-index';
import type { Services } from '@/hrmserver/platform/services';
import type { listReceivedMail } from '@/lib/contract/mail';
import { receivedBodies, receivedMails } from '../tables';

export type InboxFilters = Omit<
  z.output<typeof listReceivedMail.request>,
  'tableName' | 'pageStart' | 'pageSize' | 'orderBy'
>;

export const isKept = isNull(receivedMails.deletedAt);

/** Every filter but the read state. Undefined when none of them is set. */
export function matching(
  { clock }: Services,
  mailboxIds: number[],
  filters: InboxFilters,
): SQL | undefined {
  const { fromUserName, fromUserAddr, attachment, subjectList = [] } = filters;
  const { text, grams } = receivedBodies;
  const words = filters.fullSearch?.match(/\S+/g) ?? [];
  const code = filters.sqlContent?.replace(/\s/g, '');

  // The searched text repeats sender, subject and attachment names, so its index serves them too.
  const sought = [fromUserName, fromUserAddr, attachment, code, ...subjectList, ...words];
  const inText = and(
    mayContain(
      grams,
      sought.flatMap((word) => word || []),
    ),
    ...words.map((word) => contains(word, text)),
    contains(code, sql`replace(${text}, ' ', '')`),
  );
  return and(
    inText && hasBody(mailboxIds, inText),
    contains(fromUserName, receivedMails.fromName),
    contains(fromUserAddr, receivedMails.fromAddress),
    contains(attachment, receivedMails.attachmentNames),
    ...subjectList.map((keyword) => contains(keyword, receivedMails.subject)),
    within(receivedMails.sentAt, filters, clock),
  );
}

export function hasReadState(isRead: InboxFilters['isRead']): SQL | undefined {
  return isRead === undefined ? undefined : eq(receivedMails.isRead, Number(isRead) === 1);
}

/** Given a join, the planner may walk a whole inbox in time order for a rare word. */
function hasBody(mailboxIds: number[], condition: SQL): SQL {
  const where = and(inArray(receivedBodies.mailboxId, mailboxIds), condition);
  const ids = sql`select ${receivedBodies.mailId} from ${receivedBodies} where ${where}`;
  return amongFound(receivedMails.id, ids);
}
