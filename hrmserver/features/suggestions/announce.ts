import { and, count, eq, isNotNull, isNull, lt, sql } from 'drizzle-orm';
import type { Db } from '@/hrmserver/platform/database/database';
import type { Job } from '@/hrmserver/platform/jobs';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import { BOX_PATH } from '@/lib/contract/suggestions';
import { findHandlers } from './boxes';
import { isHandledBy } from './policy';
import { suggestions, type Suggestion } from './tables';

interface News {
  key: string;
  title: Text;
}

function about({ id, boxId, title }: Suggestion, news: News): Parameters<typeof tell>[3] {
  const link = `${BOX_PATH}/${boxId}?id=${id}`;
  return {
    ...news,
    key: `suggestion:${id}:${news.key}`,
    type: 'info',
    content: { zh: title, en: title },
    link,
  };
}

/** Never of an anonymous one: the message would keep the moment at which its author wrote. */
export async function tellHandlers(
  db: Db,
  services: Services,
  suggestion: Suggestion,
  news: News,
): Promise<void> {
  if (suggestion.authorId === null) return;
  const ids = (await findHandlers(db, suggestion.boxId)).map(({ id }) => id);
  const told = ids.filter((id) => id !== suggestion.authorId && !suggestion.aboutIds.includes(id));
  await tell(db, services, told, about(suggestion, news));
}

export async function tellAuthor(
  db: Db,
  services: Services,
  suggestion: Suggestion,
  news: News,
): Promise<void> {
  if (suggestion.authorId) await tell(db, services, [suggestion.authorId], about(suggestion, news));
}

/** Once a day, for a box that has an anonymous suggestion waiting, or any that is overdue. */
export const remindHandlers: Job = {
  name: 'remind-suggestion-handlers',
  title: { zh: '提醒处理意见', en: 'Remind of suggestions' },
  cron: '0 9 * * *',
  async run(services) {
    const { db, clock } = services;
    const today = clock.today();
    for (const { id, boxId } of await findHandlers(db)) {
      const [found] = await db
        .select({
          waiting: count(),
          overdue: count(sql`case when ${lt(suggestions.dueDate, today)} then 1 end`),
          anonymous: count(sql`case when ${isNull(suggestions.authorId)} then 1 end`),
        })
        .from(suggestions)
        .where(
          and(eq(suggestions.boxId, boxId), isNotNull(suggestions.dueDate), isHandledBy(db, id)),
        );
      if (!found || found.overdue + found.anonymous === 0) continue;
      const { waiting, overdue } = found;
      await tell(db, services, [id], {
        key: `suggestion-box:${boxId}:${today}`,
        type: 'info',
        title: { zh: '意见箱有建议待答复', en: 'Suggestions await your answer' },
        content: {
          zh: `${waiting} 条待答复，${overdue} 条已逾期`,
          en: `${waiting} waiting, ${overdue} overdue`,
        },
        link: `${BOX_PATH}/${boxId}?view=handle`,
      });
    }
  },
};
