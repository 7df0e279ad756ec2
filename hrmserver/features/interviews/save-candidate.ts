import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { requireMayRedirect } from '@/hrmserver/features/onboarding/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import { removeDiscarded } from '@/hrmserver/platform/storage/discard';
import { findFilesAt } from '@/hrmserver/platform/storage/files';
import { moveFilesTo } from '@/hrmserver/platform/storage/owned-files';
import type { candidateForm, updateCandidate } from '@/lib/contract/interviews';
import { termsOf } from './offer';
import { announce } from './policy';
import { logMove } from './stages';
import { CANDIDATE, CANDIDATE_FILE, candidates, openings } from './tables';

type Form = z.output<typeof candidateForm>;

async function check(
  tx: Tx,
  { email, mobile, openingId }: Form,
  formerOpeningId?: number,
): Promise<void> {
  if (!email && !mobile)
    throw badValue('email', {
      zh: '邮箱和手机号至少填写一项',
      en: 'Give a mail address or a mobile number',
    });
  if (openingId === formerOpeningId) return;
  const [opening] = await tx
    .select()
    .from(openings)
    .where(eq(openings.id, openingId))
    .for('key share');
  if (!opening?.isOpen)
    throw badValue('openingId', { zh: '该职位已停止招聘', en: 'That opening is closed' });
}

export async function addCandidate(caller: SignedIn, form: Form): Promise<{ id: number }> {
  const { files: urls, ...details } = form;
  const files = await findFilesAt(caller, 'files', urls);
  return caller.db.transaction(async (tx) => {
    await check(tx, form);
    const now = caller.clock.now();
    const { id } = only(
      await tx
        .insert(candidates)
        .values({ ...details, stage: 'new', movedAt: now, createdAt: now })
        .returning(),
    );
    await moveFilesTo(tx, caller, { kind: CANDIDATE_FILE, id }, files);
    await logMove(tx, caller, id, 'new');
    return { id };
  });
}

export async function changeCandidate(
  caller: SignedIn,
  form: z.output<typeof updateCandidate.request>,
): Promise<void> {
  const { id, version, files: urls, ...details } = form;
  const files = await findFilesAt(caller, 'files', urls);
  await caller.db.transaction(async (tx) => {
    const before = await lockRow(tx, candidates, CANDIDATE, { id, version });
    await check(tx, form, before.openingId);
    if (form.email !== before.email) requireMayRedirect(caller.user, termsOf(caller, before));
    await tx
      .update(candidates)
      .set({ ...details, version: version + 1 })
      .where(eq(candidates.id, id));
    await moveFilesTo(tx, caller, { kind: CANDIDATE_FILE, id }, files);
    await announce(tx, id);
  });
  await removeDiscarded(caller);
}
