import { and, eq, inArray, like, lt } from 'drizzle-orm';
import { forgetMailAbout } from '@/hrmserver/features/external-mail/public';
import { releaseRoom } from '@/hrmserver/features/meetings/public';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { readConfig } from '@/hrmserver/platform/configuration/cache';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Job } from '@/hrmserver/platform/jobs';
import { messages } from '@/hrmserver/platform/messages/tables';
import { refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { discardFiles, removeDiscarded } from '@/hrmserver/platform/storage/discard';
import { files } from '@/hrmserver/platform/storage/tables';
import { dayAfter } from '@/lib/common/days';
import { candidateReference, DROPPED_STAGES, KEEP_DAYS_KEY } from '@/lib/contract/interview-words';
import { keyAbout } from './news';
import { announce } from './policy';
import {
  CANDIDATE,
  CANDIDATE_FILE,
  candidates,
  OPENING,
  openings,
  rounds,
  type Candidate,
} from './tables';

/** The log outlives the candidate, so it names only the opening. */
export const candidateErased: AuditAction = {
  name: 'candidate.delete',
  label: { zh: '删除候选人', en: 'Deleted a candidate' },
};

export const readKeepDays = async (services: Services): Promise<number> =>
  Number(await readConfig(services, KEEP_DAYS_KEY));

async function erase(tx: Tx, actor: Services, { id, openingId }: Candidate): Promise<void> {
  await announce(tx, id);
  await discardFiles(tx, and(eq(files.ownerKind, CANDIDATE_FILE), eq(files.ownerId, id)));
  await forgetMailAbout(tx, candidateReference(id));
  await tx.delete(messages).where(like(messages.key, `${keyAbout(id)}%`));
  for (const { meetingId } of await tx.select().from(rounds).where(eq(rounds.candidateId, id)))
    await releaseRoom(tx, actor, meetingId);
  await tx.delete(candidates).where(eq(candidates.id, id));
  const { title } = await requireRow(tx, openings, OPENING, openingId);
  await audit(tx, { address: '', ...actor }, candidateErased, { target: title });
}

export async function eraseNow(caller: SignedIn, id: number): Promise<void> {
  await caller.db.transaction(async (tx) => {
    const candidate = await lockRow(tx, candidates, CANDIDATE, { id });
    if (candidate.entryId)
      throw refused({
        zh: '已接受录用或已入职的候选人不能删除',
        en: "A candidate who has accepted or joined can't be deleted",
      });
    await erase(tx, caller, candidate);
  });
  await removeDiscarded(caller);
}

export const eraseDropped: Job = {
  name: 'erase-dropped-candidates',
  title: { zh: '清除过期的候选人资料', en: 'Erase dropped candidates' },
  cron: '20 2 * * *',
  async run(services) {
    const { db, clock, stopping } = services;
    const keepDays = await readKeepDays(services);
    if (!(keepDays > 0)) return;
    const isDue = and(
      inArray(candidates.stage, [...DROPPED_STAGES]),
      lt(candidates.movedAt, clock.endOf(dayAfter(clock.today(), -keepDays))),
    );
    for (const { id } of await db.select({ id: candidates.id }).from(candidates).where(isDue)) {
      if (stopping.aborted) break;
      await db.transaction(async (tx) => {
        const [candidate] = await tx
          .select()
          .from(candidates)
          .where(and(eq(candidates.id, id), isDue))
          .for('update');
        if (candidate) await erase(tx, services, candidate);
      });
    }
    await removeDiscarded(services);
  },
};
