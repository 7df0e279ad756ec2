import { desc, eq, inArray } from 'drizzle-orm';
import type * as z from 'zod';
import { findMailAbout } from '@/hrmserver/features/external-mail/public';
import { findEntryStates } from '@/hrmserver/features/onboarding/public';
import { nameTerms } from '@/hrmserver/features/organisation/public';
import { findHeld } from '@/hrmserver/features/meetings/public';
import { MINUTE } from '@/hrmserver/platform/clock';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { forbidden } from '@/hrmserver/platform/refusal';
import { describeFile, findFilesOf } from '@/hrmserver/platform/storage/files';
import { dayAfter } from '@/lib/common/days';
import { hasPermission } from '@/lib/common/permissions';
import { candidateReference, isDropped } from '@/lib/contract/interview-words';
import type { candidateEvent, getCandidate } from '@/lib/contract/interviews';
import { WAGES } from '@/lib/contract/job-terms';
import { readKeepDays } from './erase';
import { takesFeedback } from './feedback';
import { findOtherApplications } from './find-candidates';
import { termsOf } from './offer';
import { isRecruiter, maySeeCandidate } from './policy';
import {
  CANDIDATE,
  CANDIDATE_FILE,
  candidateMoves,
  candidates,
  OPENING,
  openings,
  rounds,
  seats,
  type Candidate,
} from './tables';

type Detail = z.output<typeof getCandidate.reply>;

/** Feedback that the reader owes hides that round's from a recruiter, and every round's from anyone else. */
async function readRounds(
  { db, user, clock }: SignedIn,
  candidateId: number,
): Promise<Detail['rounds']> {
  const all = await db
    .select()
    .from(rounds)
    .where(eq(rounds.candidateId, candidateId))
    .orderBy(rounds.startsAt, rounds.id);
  const panels = await db
    .select({ seat: seats, name: users.name })
    .from(seats)
    .innerJoin(users, eq(users.id, seats.userId))
    .where(
      inArray(
        seats.roundId,
        all.map(({ id }) => id),
      ),
    )
    .orderBy(users.id);
  const held = await Promise.all(all.map(({ meetingId }) => findHeld(db, meetingId)));
  const owed = all.filter(
    ({ id, isCancelled }) =>
      !isCancelled &&
      panels.some(({ seat }) => seat.roundId === id && seat.userId === user.id && !seat.verdict),
  );
  return all.map((round, at) => {
    const isFeedbackHidden = isRecruiter(user) ? owed.includes(round) : owed.length > 0;
    return {
      ...round,
      roomId: held[at]?.roomId,
      isInRoomOnly: held[at]?.location === round.place,
      start: clock.format(round.startsAt),
      minutes: (round.endsAt.getTime() - round.startsAt.getTime()) / MINUTE,
      mayGiveFeedback: owed.includes(round) && takesFeedback(clock, round),
      panel: panels
        .filter(({ seat }) => seat.roundId === round.id)
        .map(({ name, seat: { userId, verdict, comment } }) => ({
          id: userId,
          name,
          hasAnswered: verdict !== null,
          ...(verdict && (userId === user.id || !isFeedbackHidden) && { verdict, comment }),
        })),
    };
  });
}

/** Newest first. */
async function readLog(caller: SignedIn, id: number): Promise<z.output<typeof candidateEvent>[]> {
  const { db, clock } = caller;
  const moves = await db
    .select()
    .from(candidateMoves)
    .where(eq(candidateMoves.candidateId, id))
    .orderBy(desc(candidateMoves.id));
  const mails = await findMailAbout(caller, candidateReference(id));
  return [
    ...mails.map(({ subject, createByName, createDate, toPerson, status = 'sent' }) => ({
      note: subject,
      userName: createByName,
      createDate,
      mail: { toPerson, status },
    })),
    ...moves.map((move) => ({ ...move, createDate: clock.format(move.createdAt) })),
  ].sort((a, b) => b.createDate.localeCompare(a.createDate));
}

async function readRecruiting(
  caller: SignedIn,
  candidate: Candidate,
  opening: typeof openings.$inferSelect,
): Promise<Detail['recruiting']> {
  const { db, user, clock } = caller;
  const { id, email, mobile, source, note, stage, movedAt, entryId } = candidate;
  const entryState = entryId
    ? (await findEntryStates(db, caller, [entryId])).get(entryId)
    : undefined;
  const terms = termsOf(caller, candidate);
  const [manager] = await db
    .select({ name: users.name })
    .from(users)
    .where(eq(users.id, opening.managerId ?? 0));
  return {
    ...{ email, mobile, source, note },
    repeats: await findOtherApplications(caller, candidate),
    log: await readLog(caller, id),
    openingTerms: { ...opening, managerName: manager?.name ?? '' },
    offer: terms && {
      ...(await nameTerms(db, terms, hasPermission(user, [WAGES]))),
      answerBy: candidate.answerBy ?? '',
    },
    entry: entryId && entryState ? { id: entryId, state: entryState } : undefined,
    deleteDay: isDropped(stage)
      ? dayAfter(clock.format(movedAt).slice(0, 10), await readKeepDays(caller))
      : undefined,
  };
}

export async function readCandidate(caller: SignedIn, id: number): Promise<Detail> {
  const { db, user } = caller;
  if (!(await maySeeCandidate(db, user, id)))
    throw forbidden({
      zh: '只能查看由您面试的候选人',
      en: 'You can see only the candidates whom you interview',
    });
  const candidate = await requireRow(db, candidates, CANDIDATE, id);
  const opening = await requireRow(db, openings, OPENING, candidate.openingId);
  return {
    ...candidate,
    openingTitle: opening.title,
    openingDescription: opening.description,
    files: ((await findFilesOf(db, CANDIDATE_FILE, [id], 'attachment')).get(id) ?? []).map(
      describeFile,
    ),
    rounds: await readRounds(caller, id),
    recruiting: isRecruiter(user) ? await readRecruiting(caller, candidate, opening) : undefined,
  };
}
