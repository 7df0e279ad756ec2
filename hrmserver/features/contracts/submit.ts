import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { findKindId, submit } from '@/hrmserver/features/approvals/public';
import { hashOf } from '@/hrmserver/features/seals/public';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { Composed } from '@/hrmserver/platform/pdf/pdf';
import { forbidden, refused, stale } from '@/hrmserver/platform/refusal';
import { removeDiscarded } from '@/hrmserver/platform/storage/discard';
import type { Text } from '@/lib/common/locale';
import { isCertificate } from '@/lib/contract/contract-words';
import type { submitContract } from '@/lib/contract/contracts';
import { compose, requireLegible, withDocument } from './documents';
import { certifiedTerms } from './drafts';
import { requestKindOf } from './kinds';
import { findTrustedEmail } from './news';
import { takeNumber } from './numbers';
import { findPerson } from './person';
import { findForDrafter, isEditableBy, seesWagesOf, subjectOf } from './policy';
import { factsOf, findLegalFaults, review } from './review';
import { discardOwn, DOCUMENT_FILE, lockContract, note, notNow, titleOf, update } from './store';
import { contracts, forms, type Contract } from './tables';
import { namesWage } from './wording';

function requireNone([fault]: Text[]): void {
  if (fault) throw refused(fault);
}

const pdfOf = (caller: SignedIn, draft: Contract, html: string): Promise<Composed> =>
  compose(caller, html, { title: titleOf(draft).zh, footer: draft.number ?? '草稿' });

export async function previewDraft(caller: SignedIn, id: number): Promise<Uint8Array> {
  const { db, user } = caller;
  const draft = await findForDrafter(caller, id);
  if (!(await isEditableBy(db, user, draft))) throw notNow();
  const { html, edition } = await review(caller, draft);
  if (namesWage(draft.kind, edition?.html ?? '') && !(await seesWagesOf(db, user, draft.userId)))
    throw forbidden({
      zh: '文件中有工资，您没有查看薪资的权限',
      en: 'It names a wage, which you may not see',
    });
  return (await pdfOf(caller, draft, html)).bytes;
}

/** It is printed in the file, so it is taken first. The draft keeps it, whatever happens next. */
function numbered(caller: SignedIn, { id, version }: Contract): Promise<Contract> {
  return caller.db.transaction(async (tx) => {
    const draft = await lockContract(tx, { id, version });
    const number = draft.number ?? (await takeNumber(tx, caller, draft.kind));
    const person = await findPerson(tx, draft.userId);
    const fresh = isCertificate(draft.kind) && certifiedTerms(person, caller.clock.today());
    await tx
      .update(contracts)
      .set({ ...fresh, number })
      .where(eq(contracts.id, id));
    return { ...draft, ...fresh, number };
  });
}

/** Freezes the file. What is approved, signed and sealed from here on is those bytes. */
export async function submitDraft(
  caller: SignedIn,
  input: z.output<typeof submitContract.request>,
): Promise<number> {
  const { db, user, cipher } = caller;
  const found = await findForDrafter(caller, input.id);
  if (!(await isEditableBy(db, user, found))) throw notNow();
  if (input.version !== undefined && input.version !== found.version) throw stale();
  requireNone((await review(caller, found)).faults);

  const draft = await numbered(caller, found);
  const reviewed = await review(caller, draft);
  const { edition, html, faults } = reviewed;
  requireNone(faults);
  const composed = await pdfOf(caller, draft, html);
  requireLegible(composed);
  const { bytes, pages, places } = composed;
  const frozenHash = await hashOf([bytes]);
  const { values, labels } = factsOf(draft, reviewed, input.wantsFixedTerm);
  const request = {
    labels,
    choices: input.choices,
    subjectId: subjectOf(user, draft),
    id: draft.state === 'approving' ? (draft.requestId ?? undefined) : undefined,
    kindId: await findKindId(db, requestKindOf(draft).key),
    values: { ...values, hash: frozenHash },
  };

  const id = await withDocument(caller, draft, { bytes, stage: '定稿' }, (attach) =>
    submit(caller, request, async (tx, requestId) => {
      await lockContract(tx, draft);
      requireNone(await findLegalFaults(tx, caller, draft));
      const comparison = cipher.encrypt(JSON.stringify(reviewed.comparison));
      await tx
        .insert(forms)
        .values({ id: requestId, contractId: draft.id, comparison })
        .onConflictDoUpdate({ target: forms.id, set: { comparison } });
      await discardOwn(tx, DOCUMENT_FILE, draft.id);
      await attach(tx);
      await update(tx, draft.id, {
        ...{ requestId, pages, places, frozenHash },
        state: 'approving',
        linkEmail: await findTrustedEmail(tx, user, draft.userId),
        edition: edition?.edition,
        namesWage: namesWage(draft.kind, edition?.html ?? ''),
      });
      await note(tx, caller, draft, 'submitted');
    }),
  );
  await removeDiscarded(caller);
  return id;
}
