import { isQuiet } from '@/hrmserver/features/approvals/public';
import type { Db } from '@/hrmserver/platform/database/database';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import type { Text } from '@/lib/common/locale';
import { candidatePath } from '@/lib/contract/interview-words';
import type { Candidate, Round } from './tables';

/** Every message that names a candidate has a key that begins so, and goes when they are deleted. */
export const keyAbout = (candidateId: number): string => `candidate:${candidateId}:`;

const NEWS = {
  arranged: { zh: '请您面试', en: 'You are to interview' },
  changed: { zh: '面试有变', en: 'Interview changed' },
  cancelled: { zh: '您不必再参加这场面试', en: 'You are no longer to interview' },
  soon: { zh: '面试即将开始', en: 'Your interview begins soon' },
  owed: { zh: '请填写面试评价', en: 'Your feedback is due' },
  complete: { zh: '面试评价已齐', en: 'All feedback is in' },
  vacated: { zh: '有面试官已离职，请重新安排', en: 'A panel member has left' },
} satisfies Record<string, Text>;

export async function tellOfRound(
  db: Db,
  services: Services,
  userIds: number[],
  news: keyof typeof NEWS,
  { name }: Pick<Candidate, 'name'>,
  round: Round,
): Promise<void> {
  if (isQuiet(services) || userIds.length === 0) return;
  const content = [
    round.title,
    services.clock.format(round.startsAt).slice(0, 16),
    round.place,
  ].join(' · ');
  await tell(db, services, userIds, {
    key: `${keyAbout(round.candidateId)}${round.id}:${round.version}:${news}`,
    type: 'info',
    title: { zh: `${NEWS[news].zh}：${name}`, en: `${NEWS[news].en}: ${name}` },
    content: { zh: content, en: content },
    link: news === 'cancelled' ? undefined : candidatePath(round.candidateId),
  });
}
