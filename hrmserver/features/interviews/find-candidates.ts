import { and, count, desc, eq, gt, inArray, min, ne, or, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { contains, readPage } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { readMobile } from '@/lib/common/personal-numbers';
import { OPEN_STAGES } from '@/lib/contract/interview-words';
import {
  INTERVIEW_LIMITS,
  type candidateCard,
  type findRepeats,
  type getBoard,
  type listCandidates,
} from '@/lib/contract/interviews';
import { candidates, openings, rounds } from './tables';

type Card = z.output<typeof candidateCard>;
type Filters = z.output<typeof getBoard.request>;

const MOST_REPEATS = 20;

/** Two searches, so that each has its index. */
const isRepeat = sql<boolean>`(
  ${candidates.email} <> '' and exists (
    select from ${candidates} other where lower(other.email) = lower(${candidates.email}) and other.id <> ${candidates.id})
  or ${candidates.mobile} <> '' and exists (
    select from ${candidates} other where other.mobile = ${candidates.mobile} and other.id <> ${candidates.id}))`;

/** In the order given. */
async function findCards({ db, clock }: SignedIn, found: { id: number }[]): Promise<Card[]> {
  const ids = found.map(({ id }) => id);
  if (ids.length === 0) return [];
  const { id, version, name, stage, source, movedAt, createdAt } = candidates;
  const rows = await db
    .select({
      id,
      version,
      name,
      stage,
      source,
      movedAt,
      createdAt,
      isRepeat,
      openingTitle: openings.title,
    })
    .from(candidates)
    .innerJoin(openings, eq(openings.id, candidates.openingId))
    .where(inArray(id, ids));
  const ahead = await db
    .select({ id: rounds.candidateId, startsAt: min(rounds.startsAt) })
    .from(rounds)
    .where(
      and(
        inArray(rounds.candidateId, ids),
        gt(rounds.endsAt, clock.now()),
        eq(rounds.isCancelled, false),
      ),
    )
    .groupBy(rounds.candidateId);
  return rows
    .toSorted((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
    .map((row) => ({
      ...row,
      nextRound:
        clock.format(ahead.find((one) => one.id === row.id)?.startsAt ?? null) ?? undefined,
      movedDate: clock.format(row.movedAt),
      createDate: clock.format(row.createdAt),
    }));
}

function matching({ keyword, openingId }: Filters): SQL | undefined {
  return and(
    contains(
      keyword && (readMobile(keyword) ?? keyword),
      candidates.name,
      candidates.email,
      candidates.mobile,
    ),
    openingId ? eq(candidates.openingId, openingId) : undefined,
  );
}

export async function findBoard(
  caller: SignedIn,
  filters: Filters,
): Promise<z.output<typeof getBoard.reply>> {
  const { db } = caller;
  const totals = await db
    .select({ stage: candidates.stage, total: count() })
    .from(candidates)
    .where(and(inArray(candidates.stage, [...OPEN_STAGES]), matching(filters)))
    .groupBy(candidates.stage);
  const shown = await Promise.all(
    totals.map(({ stage }) =>
      db
        .select({ id: candidates.id })
        .from(candidates)
        .where(and(eq(candidates.stage, stage), matching(filters)))
        .orderBy(desc(candidates.movedAt), desc(candidates.id))
        .limit(INTERVIEW_LIMITS.cards),
    ),
  );
  const cards = await findCards(caller, shown.flat());
  return {
    columns: OPEN_STAGES.map((stage) => ({
      stage,
      total: totals.find((one) => one.stage === stage)?.total ?? 0,
      list: cards.filter((card) => card.stage === stage),
    })),
  };
}

export async function findCandidatePage(
  caller: SignedIn,
  input: z.output<typeof listCandidates.request>,
): Promise<z.output<typeof listCandidates.reply>> {
  const { db } = caller;
  const where = and(matching(input), input.stage && eq(candidates.stage, input.stage));
  const ids = db
    .select({ id: candidates.id })
    .from(candidates)
    .where(where)
    .orderBy(desc(candidates.id));
  const page = await readPage(ids, db.$count(candidates, where), input);
  return { ...page, list: await findCards(caller, page.list) };
}

export async function findOtherApplications(
  caller: SignedIn,
  { id = 0, email, mobile }: z.output<typeof findRepeats.request>,
): Promise<Card[]> {
  const number = readMobile(mobile);
  const isSame = or(
    email ? sql`lower(${candidates.email}) = lower(${email})` : undefined,
    number ? eq(candidates.mobile, number) : undefined,
  );
  if (!isSame) return [];
  const found = await caller.db
    .select({ id: candidates.id })
    .from(candidates)
    .where(and(isSame, ne(candidates.id, id)))
    .orderBy(desc(candidates.id))
    .limit(MOST_REPEATS);
  return findCards(caller, found);
}
