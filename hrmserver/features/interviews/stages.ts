import { eq } from 'drizzle-orm';
import type { Clock } from '@/hrmserver/platform/clock';
import type { Tx } from '@/hrmserver/platform/database/database';
import { refused } from '@/hrmserver/platform/refusal';
import { STAGE_NAMES, stagesAfter, type Stage } from '@/lib/contract/interview-words';
import { announce } from './policy';
import { candidateMoves, candidates, type Candidate } from './tables';

/** Whoever acts. Joining has no user. */
interface Mover {
  clock: Clock;
  user?: { name: string };
}

export async function logMove(
  tx: Tx,
  { clock, user }: Mover,
  candidateId: number,
  stage: Stage,
  note = '',
): Promise<void> {
  await tx
    .insert(candidateMoves)
    .values({ candidateId, stage, note, userName: user?.name, createdAt: clock.now() });
  await announce(tx, candidateId);
}

export function requireMove({ stage }: Candidate, next: Stage): void {
  if (stagesAfter(stage).includes(next)) return;
  const [from, to] = [STAGE_NAMES[stage], STAGE_NAMES[next]];
  throw refused({
    zh: `“${from.zh}”的候选人不能改为“${to.zh}”`,
    en: `A candidate can't go from “${from.en}” to “${to.en}”`,
  });
}

/** The caller holds the candidate's lock. */
export async function setStage(
  tx: Tx,
  mover: Mover,
  { id, version }: Candidate,
  stage: Stage,
  { note, ...also }: Partial<Pick<Candidate, 'offer' | 'answerBy' | 'entryId' | 'note'>> = {},
): Promise<void> {
  await tx
    .update(candidates)
    .set({ ...also, stage, movedAt: mover.clock.now(), version: version + 1 })
    .where(eq(candidates.id, id));
  await logMove(tx, mover, id, stage, note);
}
