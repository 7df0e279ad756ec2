import { and, eq, inArray } from 'drizzle-orm';
import { findPermitted } from '@/hrmserver/platform/access/holders';
import type { Db } from '@/hrmserver/platform/database/database';
import { publish } from '@/hrmserver/platform/events';
import type { User } from '@/hrmserver/platform/identity/user';
import type { LiveTopic } from '@/hrmserver/platform/realtime/live-topic';
import { hasPermission } from '@/lib/common/permissions';
import { RECRUIT } from '@/lib/contract/interview-words';
import { getBoard, getCandidate, listCandidates, listMyRounds } from '@/lib/contract/interviews';
import { rounds, seats } from './tables';

/** Candidates belong to no department, so the permission's data scope plays no part. */
export const isRecruiter = (user: User): boolean => hasPermission(user, [RECRUIT]);

export async function maySeeCandidate(db: Db, user: User, candidateId: number): Promise<boolean> {
  if (isRecruiter(user)) return true;
  const held = db
    .select({ id: rounds.id })
    .from(rounds)
    .where(and(eq(rounds.candidateId, candidateId), eq(rounds.isCancelled, false)));
  return (await db.$count(seats, and(eq(seats.userId, user.id), inArray(seats.roundId, held)))) > 0;
}

/** It carries the ids of candidates. */
export const candidatesChanged: LiveTopic = {
  name: 'candidates.changed',
  calls: [getBoard, listCandidates, getCandidate, listMyRounds],
  async audience(db, ids) {
    const panels = await db
      .selectDistinct({ id: seats.userId })
      .from(seats)
      .innerJoin(rounds, eq(rounds.id, seats.roundId))
      .where(inArray(rounds.candidateId, ids));
    return [...new Set([...(await findPermitted(db, RECRUIT)), ...panels.map(({ id }) => id)])];
  },
};

export const announce = (db: Db, candidateId: number): Promise<void> =>
  publish(db, candidatesChanged, [candidateId]);
