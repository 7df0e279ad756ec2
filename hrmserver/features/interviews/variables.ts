import { and, eq, gt } from 'drizzle-orm';
import { nameTerms } from '@/hrmserver/features/organisation/public';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { MailVariable, MailVariables } from '@/hrmserver/platform/mailer/variables';
import { id } from '@/lib/contract/fields';
import { candidateReference, roundReference } from '@/lib/contract/interview-words';
import { termsOf } from './offer';
import { isRecruiter } from './policy';
import { candidates, openings, rounds, type Round } from './tables';

function variable(
  key: string,
  zh: string,
  en: string,
  sample: string,
  sampleEn = sample,
): MailVariable {
  return { key, label: { zh, en }, sample: { zh: sample, en: sampleEn } };
}

function idIn(reference: string, referenceOf: (id: string) => string): number | undefined {
  const prefix = referenceOf('');
  return reference.startsWith(prefix)
    ? id.safeParse(reference.slice(prefix.length)).data
    : undefined;
}

/** The one that is named, or else the next. */
async function findRound(
  { db, clock }: SignedIn,
  candidateId: number,
  roundId?: number,
): Promise<Round | undefined> {
  const isWanted = roundId ? eq(rounds.id, roundId) : gt(rounds.endsAt, clock.now());
  const where = and(eq(rounds.candidateId, candidateId), eq(rounds.isCancelled, false), isWanted);
  return (await db.select().from(rounds).where(where).orderBy(rounds.startsAt).limit(1))[0];
}

/** None holds a wage: sent mail is open to administrators, and a reply quotes it to a shared mailbox. */
export const candidateVariables: MailVariables = {
  variables: [
    variable('openingTitle', '应聘职位', 'Opening', '后端工程师', 'Back-end engineer'),
    variable('roundTitle', '面试轮次', 'Interview round', '技术面', 'Technical'),
    variable('roundTime', '面试时间', 'Interview time', '2027-03-05 14:00–15:00'),
    variable('roundPlace', '面试地点', 'Interview place', '第二会议室', 'Meeting room 2'),
    variable('offerDepartment', '入职部门', 'Department offered', '研发部', 'Engineering'),
    variable('offerPost', '入职岗位', 'Post offered', '后端工程师', 'Back-end engineer'),
    variable('offerWorkplace', '工作地点', 'Workplace', '北京', 'Beijing'),
    variable('offerStart', '报到日期', 'First day', '2027-04-01'),
    variable('offerAnswerBy', '答复期限', 'Answer by', '2027-03-12'),
  ],

  async valuesFor(caller, { interviewerId, interviewinfoId }) {
    const { db, user, clock } = caller;
    const candidateId = idIn(interviewerId, candidateReference);
    if (!candidateId || !isRecruiter(user)) return {};
    const [found] = await db
      .select({ candidate: candidates, title: openings.title })
      .from(candidates)
      .innerJoin(openings, eq(openings.id, candidates.openingId))
      .where(eq(candidates.id, candidateId));
    if (!found) return {};
    const { candidate, title } = found;
    const round = await findRound(caller, candidateId, idIn(interviewinfoId, roundReference));
    const terms = termsOf(caller, candidate);
    const offer = terms && (await nameTerms(db, terms, false));
    return {
      toPerson: candidate.email,
      recipientName: candidate.name,
      openingTitle: title,
      roundTitle: round?.title,
      roundTime:
        round &&
        `${clock.format(round.startsAt).slice(0, 16)}–${clock.format(round.endsAt).slice(11, 16)}`,
      roundPlace: round?.place,
      offerDepartment: offer?.deptName,
      offerPost: offer?.postName,
      offerWorkplace: offer?.workplace,
      offerStart: offer?.startDate,
      offerAnswerBy: candidate.answerBy ?? undefined,
    };
  },
};
