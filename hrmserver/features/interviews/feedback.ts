import { and, desc, eq, gt, inArray, isNull, lte } from 'drizzle-orm';
import type * as z from 'zod';
import { DAY, MINUTE, type Clock } from '@/hrmserver/platform/clock';
import { mapPage, readPage, type PageRequest } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import type { Job } from '@/hrmserver/platform/jobs';
import { forbidden, refused } from '@/hrmserver/platform/refusal';
import { OPEN_STAGES } from '@/lib/contract/interview-words';
import type { giveFeedback, listMyRounds } from '@/lib/contract/interviews';
import { tellOfRound } from './news';
import { announce } from './policy';
import { lockRound, requireStanding } from './rounds';
import { candidates, openings, rounds, seats, type Round } from './tables';

const REMINDED_BEFORE = 30 * MINUTE;
const REMINDED_WITHIN = 7 * DAY;

/** From the start of its day, since an interview may begin early. */
export const takesFeedback = (clock: Clock, { startsAt }: Round): boolean =>
  startsAt < clock.endOf(clock.today());

/** It is final, because giving it reveals the others'. */
export function storeFeedback(
  caller: SignedIn,
  { id, verdict, comment }: z.output<typeof giveFeedback.request>,
): Promise<void> {
  const { db, user, clock } = caller;
  return db.transaction(async (tx) => {
    const { candidate, round } = await lockRound(tx, id);
    const panel = await tx.select().from(seats).where(eq(seats.roundId, id));
    const own = panel.find(({ userId }) => userId === user.id);
    if (!own)
      throw forbidden({
        zh: '您不是这场面试的面试官',
        en: "You are not on this interview's panel",
      });
    requireStanding(round);
    if (own.verdict)
      throw refused({ zh: '您已提交过评价', en: 'You have given your feedback already' });
    if (!takesFeedback(clock, round))
      throw refused({
        zh: '面试当天起才能填写评价',
        en: 'Feedback can be given from the day of the interview',
      });
    await tx
      .update(seats)
      .set({ verdict, comment })
      .where(and(eq(seats.roundId, id), eq(seats.userId, user.id)));
    if (panel.every((seat) => seat === own || seat.verdict) && round.arrangerId !== user.id)
      await tellOfRound(tx, caller, [round.arrangerId], 'complete', candidate, round);
    await announce(tx, candidate.id);
  });
}

export async function findMyRounds(
  { db, user, clock }: SignedIn,
  request: PageRequest,
): Promise<z.output<typeof listMyRounds.reply>> {
  const isMine = and(eq(seats.userId, user.id), eq(rounds.isCancelled, false));
  const rows = db
    .select({
      round: rounds,
      verdict: seats.verdict,
      name: candidates.name,
      openingTitle: openings.title,
    })
    .from(seats)
    .innerJoin(rounds, eq(rounds.id, seats.roundId))
    .innerJoin(candidates, eq(candidates.id, rounds.candidateId))
    .innerJoin(openings, eq(openings.id, candidates.openingId))
    .where(isMine)
    .orderBy(desc(rounds.startsAt), desc(rounds.id));
  const total = db.$count(
    db
      .select({ id: rounds.id })
      .from(seats)
      .innerJoin(rounds, eq(rounds.id, seats.roundId))
      .where(isMine)
      .as('mine'),
  );
  return mapPage(await readPage(rows, total, request), ({ round, verdict, ...names }) => {
    const awaited = round.startsAt > clock.now() ? ('ahead' as const) : ('owed' as const);
    return {
      ...round,
      ...names,
      start: clock.format(round.startsAt),
      state: verdict ? ('given' as const) : awaited,
    };
  });
}

export const remindPanels: Job = {
  name: 'remind-panels',
  title: { zh: '提醒面试官', en: 'Remind interview panels' },
  cron: '*/10 * * * *',
  async run(services) {
    const { db, clock } = services;
    const now = clock.now();
    const seated = await db
      .select({ userId: seats.userId, round: rounds, name: candidates.name })
      .from(rounds)
      .innerJoin(seats, eq(seats.roundId, rounds.id))
      .innerJoin(candidates, eq(candidates.id, rounds.candidateId))
      .where(
        and(
          gt(rounds.endsAt, clock.after(-REMINDED_WITHIN)),
          lte(rounds.startsAt, clock.after(REMINDED_BEFORE)),
          eq(rounds.isCancelled, false),
          isNull(seats.verdict),
          inArray(candidates.stage, [...OPEN_STAGES]),
        ),
      );
    for (const { userId, round, name } of seated) {
      if (round.startsAt > now) await tellOfRound(db, services, [userId], 'soon', { name }, round);
      if (round.endsAt <= now) await tellOfRound(db, services, [userId], 'owed', { name }, round);
    }
  },
};

export const panelHandOver: HandOver = {
  async describe(db, leaverId) {
    const standing = db.select({ id: rounds.id }).from(rounds).where(eq(rounds.isCancelled, false));
    const count = await db.$count(
      seats,
      and(eq(seats.userId, leaverId), isNull(seats.verdict), inArray(seats.roundId, standing)),
    );
    const line = {
      zh: `${count} 场尚未评价的面试中，届时还未举行的会通知招聘人员另行安排`,
      en: `Interviews that await their feedback: ${count}. Recruiters are told of those still ahead`,
    };
    return count > 0 ? [line] : [];
  },

  async run(tx, services, { leaverId }) {
    const ahead = await tx
      .select({ round: rounds, name: candidates.name })
      .from(seats)
      .innerJoin(rounds, eq(rounds.id, seats.roundId))
      .innerJoin(candidates, eq(candidates.id, rounds.candidateId))
      .where(
        and(
          eq(seats.userId, leaverId),
          isNull(seats.verdict),
          eq(rounds.isCancelled, false),
          gt(rounds.endsAt, services.clock.now()),
        ),
      );
    for (const { round, name } of ahead) {
      await tx.delete(seats).where(and(eq(seats.roundId, round.id), eq(seats.userId, leaverId)));
      await tellOfRound(tx, services, [round.arrangerId], 'vacated', { name }, round);
    }
  },
};
