import { and, eq, gt, inArray, isNotNull, lt, ne } from 'drizzle-orm';
import type * as z from 'zod';
import {
  findEngagements,
  findHeld,
  holdRoom,
  releaseRoom,
} from '@/hrmserver/features/meetings/public';
import { excludeHandOver } from '@/hrmserver/platform/identity/hand-over';
import { MINUTE } from '@/hrmserver/platform/clock';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { lockRow, requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { hasNotLeft } from '@/hrmserver/platform/identity/sessions';
import { users } from '@/hrmserver/platform/identity/tables';
import { badValue, notFound, refused } from '@/hrmserver/platform/refusal';
import { candidatePath, takesRounds } from '@/lib/contract/interview-words';
import { INTERVIEW_LIMITS, type findClashes, type saveRound } from '@/lib/contract/interviews';
import { tellOfRound } from './news';
import { announce } from './policy';
import { setStage } from './stages';
import { CANDIDATE, candidates, ROUND, rounds, seats, type Candidate, type Round } from './tables';

type Slot = z.output<typeof findClashes.request>;
type Form = z.output<typeof saveRound.request>;

function timesOf(
  { clock }: SignedIn,
  { day, time, minutes }: Slot,
): Pick<Round, 'startsAt' | 'endsAt'> {
  const startsAt = clock.startOf(`${day} ${time}:00`);
  return { startsAt, endsAt: new Date(startsAt.getTime() + minutes * MINUTE) };
}

/** One that ends as this begins is no clash. */
export async function findOverlaps(
  caller: SignedIn,
  slot: Slot,
): Promise<z.output<typeof findClashes.reply>> {
  const { db, clock } = caller;
  const { startsAt, endsAt } = timesOf(caller, slot);
  const found = await db
    .select({ userName: users.name, round: rounds })
    .from(seats)
    .innerJoin(rounds, eq(rounds.id, seats.roundId))
    .innerJoin(users, eq(users.id, seats.userId))
    .where(
      and(
        inArray(seats.userId, slot.panelIds),
        eq(rounds.isCancelled, false),
        ne(rounds.id, slot.id ?? 0),
        lt(rounds.startsAt, endsAt),
        gt(rounds.endsAt, startsAt),
      ),
    )
    .orderBy(rounds.startsAt, users.id);
  const inMeetings = await findEngagements(db, slot.panelIds, [{ startsAt, endsAt }]);
  const engaged = [
    ...found.map(({ userName, round }) => ({ userName, ...round })),
    ...inMeetings.filter(({ kind }) => kind === 'meeting'),
  ];
  return {
    list: engaged.map((one) => ({
      userName: one.userName,
      start: clock.format(one.startsAt),
      end: clock.format(one.endsAt),
    })),
  };
}

export async function hasFeedback(db: Db, roundId: number): Promise<boolean> {
  return (await db.$count(seats, and(eq(seats.roundId, roundId), isNotNull(seats.verdict)))) > 0;
}

/** Every change to a round or its seats is made under its candidate's lock. */
export async function lockRound(
  tx: Tx,
  id: number,
): Promise<{ candidate: Candidate; round: Round }> {
  const { candidateId } = await requireRow(tx, rounds, ROUND, id);
  const candidate = await lockRow(tx, candidates, CANDIDATE, { id: candidateId });
  return { candidate, round: await lockRow(tx, rounds, ROUND, { id }) };
}

export function requireStanding({ isCancelled }: Round): void {
  if (isCancelled) throw refused({ zh: '这场面试已取消', en: 'That interview has been cancelled' });
}

async function seatPanel(
  tx: Tx,
  caller: SignedIn,
  candidate: Candidate,
  round: Round,
  { panelIds }: Form,
  isMoved: boolean,
): Promise<void> {
  const seated = await tx.select().from(seats).where(eq(seats.roundId, round.id));
  const added = [...new Set(panelIds)].filter((id) => !seated.some(({ userId }) => userId === id));
  const dropped = seated.filter(({ userId }) => !panelIds.includes(userId));
  if (dropped.some(({ verdict }) => verdict))
    throw badValue('panelIds', {
      zh: '已提交评价的面试官不能移除',
      en: "Someone who has given feedback can't be taken off",
    });
  const isOnStaff = and(inArray(users.id, added), eq(users.status, 'active'), hasNotLeft(caller));
  if ((await tx.$count(users, isOnStaff)) < added.length)
    throw badValue('panelIds', {
      zh: '面试官必须是在职员工',
      en: 'A panel is made of present staff',
    });

  const droppedIds = dropped.map(({ userId }) => userId);
  await tx.delete(seats).where(and(eq(seats.roundId, round.id), inArray(seats.userId, droppedIds)));
  if (added.length > 0)
    await tx.insert(seats).values(added.map((userId) => ({ roundId: round.id, userId })));
  await tellOfRound(tx, caller, added, 'arranged', candidate, round);
  await tellOfRound(tx, caller, droppedIds, 'cancelled', candidate, round);
  if (isMoved)
    await tellOfRound(
      tx,
      caller,
      panelIds.filter((id) => !added.includes(id)),
      'changed',
      candidate,
      round,
    );
}

/** Books, moves or frees its room. With a room and no place of its own, the room is the place. */
async function settlePlace(
  tx: Tx,
  caller: SignedIn,
  form: Form,
  old?: Round,
): Promise<Pick<Round, 'place' | 'meetingId'>> {
  const { clock } = caller;
  const { roomId, place, panelIds } = form;
  const [heldId, { startsAt, endsAt }] = [old?.meetingId ?? null, timesOf(caller, form)];
  if (!roomId) {
    if (!place)
      throw badValue('place', {
        zh: '请选择会议室或填写地点',
        en: 'Choose a room or give a place',
      });
    await releaseRoom(tx, caller, heldId);
    return { place, meetingId: null };
  }
  const isSame =
    (await findHeld(tx, heldId))?.roomId === roomId && +startsAt === +(old?.startsAt ?? 0);
  if (old && isSame && endsAt <= clock.now())
    return { place: place || old.place, meetingId: heldId };
  const { id, location } = await holdRoom(tx, caller, {
    ...{ roomId, heldId, panelIds },
    startTime: clock.format(startsAt),
    endTime: clock.format(endsAt),
    ownerPath: candidatePath(form.candidateId),
  });
  return { place: place || location, meetingId: id };
}

export function arrange(caller: SignedIn, form: Form): Promise<{ id: number }> {
  const { id, candidateId, title } = form;
  const details = { title, ...timesOf(caller, form) };
  return caller.db.transaction(async (tx) => {
    await excludeHandOver(tx);
    const candidate = await lockRow(tx, candidates, CANDIDATE, { id: candidateId });
    if (id) {
      const old = await lockRow(tx, rounds, ROUND, { id, version: form.version });
      if (old.candidateId !== candidateId) throw notFound(ROUND);
      requireStanding(old);
      const changed = {
        ...details,
        ...(await settlePlace(tx, caller, form, old)),
        version: old.version + 1,
      };
      const round = only(await tx.update(rounds).set(changed).where(eq(rounds.id, id)).returning());
      const whenAndWhere = (one: Round): string =>
        JSON.stringify([one.startsAt, one.endsAt, one.place]);
      await seatPanel(
        tx,
        caller,
        candidate,
        round,
        form,
        whenAndWhere(old) !== whenAndWhere(round),
      );
      await announce(tx, candidateId);
      return round;
    }

    if (!takesRounds(candidate.stage))
      throw refused({
        zh: '只能为仍在流程中的候选人安排面试',
        en: 'Only a candidate who is still in the running can be interviewed',
      });
    if ((await tx.$count(rounds, eq(rounds.candidateId, candidateId))) >= INTERVIEW_LIMITS.rounds)
      throw refused({
        zh: `一位候选人最多安排 ${INTERVIEW_LIMITS.rounds} 场面试`,
        en: `A candidate can have ${INTERVIEW_LIMITS.rounds} interviews at most`,
      });
    const round = only(
      await tx
        .insert(rounds)
        .values({
          ...details,
          ...(await settlePlace(tx, caller, form)),
          candidateId,
          arrangerId: caller.user.id,
        })
        .returning(),
    );
    await seatPanel(tx, caller, candidate, round, form, false);
    if (candidate.stage === 'new' || candidate.stage === 'screening')
      await setStage(tx, caller, candidate, 'interviewing');
    else await announce(tx, candidateId);
    return round;
  });
}

export async function callOff(
  tx: Tx,
  caller: SignedIn,
  candidate: Candidate,
  round: Round,
): Promise<void> {
  await tx
    .update(rounds)
    .set({ isCancelled: true, version: round.version + 1 })
    .where(eq(rounds.id, round.id));
  await releaseRoom(tx, caller, round.meetingId);
  const panel = await tx.select().from(seats).where(eq(seats.roundId, round.id));
  await tellOfRound(
    tx,
    caller,
    panel.map(({ userId }) => userId),
    'cancelled',
    candidate,
    { ...round, version: round.version + 1 },
  );
  await announce(tx, candidate.id);
}

export function cancel(caller: SignedIn, id: number): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const { candidate, round } = await lockRound(tx, id);
    requireStanding(round);
    if (await hasFeedback(tx, id))
      throw refused({
        zh: '已有评价的面试不能取消',
        en: "An interview with feedback can't be cancelled",
      });
    await callOff(tx, caller, candidate, round);
  });
}
