import { and, eq, gt } from 'drizzle-orm';
import type * as z from 'zod';
import { withdrawEntry } from '@/hrmserver/features/onboarding/public';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { stale } from '@/hrmserver/platform/refusal';
import { isDropped } from '@/lib/contract/interview-words';
import type { moveCandidate } from '@/lib/contract/interviews';
import { callOff, hasFeedback } from './rounds';
import { requireMove, setStage } from './stages';
import { CANDIDATE, candidates, rounds } from './tables';

export function move(
  caller: SignedIn,
  { id, version, stage, note }: z.output<typeof moveCandidate.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    // Joining locks the entry before the candidate, and so must this.
    const seen = await requireRow(tx, candidates, CANDIDATE, id);
    if (seen.version !== version) throw stale();
    requireMove(seen, stage);
    if (seen.entryId) await withdrawEntry(tx, caller, seen.entryId);
    const candidate = await lockRow(tx, candidates, CANDIDATE, { id, version });
    await setStage(tx, caller, candidate, stage, { note, entryId: null });
    if (!isDropped(stage)) return;

    const isAhead = and(
      eq(rounds.candidateId, id),
      eq(rounds.isCancelled, false),
      gt(rounds.startsAt, caller.clock.now()),
    );
    for (const round of await tx.select().from(rounds).where(isAhead))
      if (!(await hasFeedback(tx, round.id))) await callOff(tx, caller, candidate, round);
  });
}
