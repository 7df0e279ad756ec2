import { and, eq, sql } from 'drizzle-orm';
import type { Db } from '@/hrmserver/platform/database/database';
import { amongGivenIds, preparedOnce } from '@/hrmserver/platform/database/prepared';
import { users } from '@/hrmserver/platform/identity/tables';
import { outbox } from '@/hrmserver/platform/outbox/tables';
import { groupBy } from '@/lib/common/group-by';
import { sentMails, sentRecipients } from '../sending/tables';

/** A mail that reached nobody answers nothing: its sender is still waiting. */
export const mayHaveArrived = sql`exists (
  select from ${sentRecipients} join ${outbox} on ${outbox.id} = ${sentRecipients.outboxId}
  where ${sentRecipients.mailId} = ${sentMails.id}
    and coalesce(${sentRecipients.verdict}, ${outbox.status}) <> 'failed'
)`;

const answersTo = preparedOnce((db) =>
  db
    .select({ answersId: sentMails.answersId, name: users.name })
    .from(sentMails)
    .innerJoin(users, eq(users.id, sentMails.userId))
    .where(and(amongGivenIds(sentMails.answersId), mayHaveArrived))
    .orderBy(sentMails.createdAt, sentMails.id)
    .prepare('answers_to'),
);

/** Gives, for each of these messages, the names of those who answered it, the first first. */
export async function findAnswerers(db: Db, ids: number[]): Promise<(id: number) => string[]> {
  const rows = await answersTo(db).execute({ ids });
  const byMail = groupBy(rows, (row) => row.answersId);
  return (id) => [...new Set(byMail.get(id)?.map(({ name }) => name))];
}
