import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { inviteToJoin } from '@/hrmserver/features/onboarding/public';
import { checkTerms, termsFrom } from '@/hrmserver/features/organisation/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import type { Hooks } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import type { acceptOffer, makeOffer } from '@/lib/contract/interviews';
import type { JobTerms } from '@/lib/contract/job-terms';
import { requireMove, setStage } from './stages';
import { CANDIDATE, candidates, type Candidate } from './tables';

export function termsOf({ cipher }: Services, { offer }: Candidate): JobTerms | undefined {
  return offer ? (JSON.parse(cipher.decrypt(offer)) as JobTerms) : undefined;
}

export function saveOffer(
  caller: SignedIn,
  input: z.output<typeof makeOffer.request>,
): Promise<void> {
  const { db, user, cipher, clock } = caller;
  const { id, version, answerBy } = input;
  return db.transaction(async (tx) => {
    const candidate = await lockRow(tx, candidates, CANDIDATE, { id, version });
    if (candidate.stage !== 'offered') requireMove(candidate, 'offered');
    const terms = termsFrom(user, input.terms, termsOf(caller, candidate));
    await checkTerms(tx, terms);
    if (answerBy !== candidate.answerBy && answerBy < clock.today())
      throw badValue('answerBy', {
        zh: '答复期限不能早于今天',
        en: "The day to answer by can't be past",
      });
    if (answerBy > terms.startDate)
      throw badValue('answerBy', {
        zh: '答复期限不能晚于入职日期',
        en: "The day to answer by can't be after the hire date",
      });
    await setStage(tx, caller, candidate, 'offered', {
      offer: cipher.encrypt(JSON.stringify(terms)),
      answerBy,
    });
  });
}

export function recordAcceptance(
  caller: SignedIn,
  input: z.output<typeof acceptOffer.request>,
): Promise<void> {
  return caller.db.transaction(async (tx) => {
    const candidate = await lockRow(tx, candidates, CANDIDATE, input);
    requireMove(candidate, 'accepted');
    const [{ name, email, mobile }, terms] = [candidate, termsOf(caller, candidate)];
    if (!email || !terms)
      throw refused({
        zh: '入职邀请要通过邮件发送，请先补充候选人的邮箱',
        en: "The invitation to join goes by mail, so add the candidate's address first",
      });
    const entryId = await inviteToJoin(tx, caller, { name, email, mobile, terms });
    await setStage(tx, caller, candidate, 'accepted', { entryId });
  });
}

const lockInvited = (tx: Tx, entryId: number): Promise<Candidate[]> =>
  tx.select().from(candidates).where(eq(candidates.entryId, entryId)).for('update');

export const markHired: Hooks['joined'] = async (tx, { clock }, { entryId }) => {
  const [candidate] = await lockInvited(tx, entryId);
  if (candidate) await setStage(tx, { clock }, candidate, 'hired');
};

export const markWithdrawn: Hooks['notJoining'] = async (tx, caller, entryId) => {
  const [candidate] = await lockInvited(tx, entryId);
  if (candidate) await setStage(tx, caller, candidate, 'withdrawn', { entryId: null });
};
