import { and, eq, inArray, or, sql, type SQL } from 'drizzle-orm';
import { mayOpenRequest, requests } from '@/hrmserver/features/approvals/public';
import { isInLogOf } from '@/hrmserver/features/seals/public';
import { reaches } from '@/hrmserver/platform/access/data-scope';
import type { Db } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden, type Refusal } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { EDIT_CONTRACTS, LIST_CONTRACTS } from '@/lib/contract/contracts';
import { WAGES } from '@/lib/contract/job-terms';
import { contracts, events, forms, type Contract } from './tables';
import { CONTRACT } from './terms';

export const notYours = (): Refusal =>
  forbidden({
    zh: '没有权限查看或办理这位同事的合同',
    en: "You may not see or handle this person's contracts",
  });

const wasSigned = sql`exists (select from ${events} where ${events.contractId} = ${contracts.id}
  and ${events.kind} in ('signed', 'typed', 'paper', 'sealed'))`;

/** What HR is still preparing stays with HR. What once bound the person stays with them, void or not. */
export const isShownToSubject = (userId: number): SQL | undefined =>
  and(
    eq(contracts.userId, userId),
    or(
      inArray(contracts.state, ['signing', 'sealing', 'done']),
      eq(contracts.kind, 'employment'),
      eq(contracts.isImported, true),
      wasSigned,
    ),
  );

export async function mayOpen(
  db: Db,
  services: Services,
  user: User,
  { id, userId, requestId }: Contract,
): Promise<boolean> {
  return (
    (await reaches(db, user, LIST_CONTRACTS, userId)) ||
    (await db.$count(contracts, and(eq(contracts.id, id), isShownToSubject(user.id)))) > 0 ||
    (requestId !== null && (await mayOpenRequest(db, services, user, requestId)))
  );
}

export const seesWagesOf = async (db: Db, user: User, userId: number): Promise<boolean> =>
  user.id === userId || reaches(db, user, WAGES, userId);

/** So that nobody approves their own contract. One who submits their own is the applicant. */
export const subjectOf = (user: User, { userId }: Contract): number | undefined =>
  userId === user.id ? undefined : userId;

/** Nobody ends, resumes or voids a contract that binds them. */
export const bindsUser = (user: User, contract: Contract): boolean =>
  contract.userId === user.id && contract.state === 'done';

/** Its documents and scans. */
export async function mayReadFiles(
  db: Db,
  user: User,
  id: number,
  services: Services,
): Promise<boolean> {
  const contract = await requireRow(db, contracts, CONTRACT, id);
  if (contract.namesWage && !(await seesWagesOf(db, user, contract.userId))) return false;
  return mayOpen(db, services, user, contract);
}

export async function mayReadRequest(db: Db, user: User, requestId: number): Promise<boolean> {
  const [found] = await db
    .select({ userId: contracts.userId })
    .from(forms)
    .innerJoin(contracts, eq(contracts.id, forms.contractId))
    .where(eq(forms.id, requestId));
  return (
    (await reaches(db, user, LIST_CONTRACTS, found?.userId ?? 0)) || isInLogOf(db, user, requestId)
  );
}

export const mayDraft = async (
  { db, user }: { db: Db; user: User },
  { kind, userId }: Pick<Contract, 'kind' | 'userId'>,
): Promise<boolean> =>
  (kind === 'employment' && userId === user.id) || reaches(db, user, EDIT_CONTRACTS, userId);

export async function findForDrafter(caller: SignedIn, id: number): Promise<Contract> {
  const contract = await requireRow(caller.db, contracts, CONTRACT, id);
  if (await mayDraft(caller, contract)) return contract;
  throw notYours();
}

/** A draft, or one whose request was returned to this person, who alone can send it again. */
export async function isEditableBy(
  db: Db,
  user: User,
  { state, requestId }: Contract,
): Promise<boolean> {
  if (state !== 'approving') return state === 'draft';
  const isReturned = and(eq(requests.status, 'returned'), eq(requests.applicantId, user.id));
  return (await db.$count(requests, and(eq(requests.id, requestId ?? 0), isReturned))) > 0;
}
