/** From one state to the next. Each runs under `lockContracts`. */
import { and, eq } from 'drizzle-orm';
import { findApprovals } from '@/hrmserver/features/approvals/public';
import { awaitSeal, voidStamp } from '@/hrmserver/features/seals/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import type { Ending } from '@/hrmserver/platform/hooks';
import { settle } from '@/hrmserver/platform/messages/tell';
import { refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { dayAfter } from '@/lib/common/days';
import { isCertificate } from '@/lib/contract/contract-words';
import { pathOfContract } from '@/lib/contract/contracts';
import { findContractIdOf } from './drafts';
import { findSubmitterId, keyOfNews, mailLink, passes, tellOf } from './news';
import { findPerson } from './person';
import { findHeld } from './review';
import { overlapFault, overlaps, supersedes } from './rules';
import {
  discardOwn,
  DOCUMENT_FILE,
  lockContract,
  note,
  titleOf,
  update,
  type Actor,
} from './store';
import { contracts, type Contract } from './tables';
import { findAmendments } from './terms';

export async function callKeepers(tx: Tx, services: Services, contract: Contract): Promise<void> {
  const { requestId, sealId } = contract;
  if (!requestId || !sealId) return;
  await awaitSeal(tx, services, {
    sealId,
    id: requestId,
    userId: await findSubmitterId(tx, contract),
    title: titleOf(contract).zh,
    counterparty: (await findPerson(tx, contract.userId)).name,
    originalHash: contract.signedHash || contract.frozenHash,
    areaPath: pathOfContract(contract.id),
  });
}

export async function afterApproval(
  tx: Tx,
  services: Services,
  { requestId, status }: Ending,
): Promise<void> {
  const waiting = await lockContract(tx, { id: await findContractIdOf(tx, requestId) });
  if (waiting.state !== 'approving' || waiting.requestId !== requestId) return;
  if (status !== 'approved') {
    await update(tx, waiting.id, { state: 'draft' });
    return;
  }

  const contract = await update(tx, waiting.id, {
    state: isCertificate(waiting.kind) ? 'sealing' : 'signing',
  });
  const approvers = await findApprovals({ db: tx, clock: services.clock }, requestId);
  await note(tx, services, contract, 'approved', {
    actorName: approvers.map(({ name }) => name).join('、'),
  });
  if (contract.state === 'sealing') return callKeepers(tx, services, contract);
  if (!contract.sealId) return;
  await mailLink(tx, services, contract);
  await tellOf(tx, services, [contract.userId], contract, {
    cause: 'sign',
    zh: '请阅读并签署',
    en: 'Please read and sign it',
  });
}

export async function endLinks(tx: Tx, services: Services, contract: Contract): Promise<void> {
  await passes.revoke(tx, contract.id);
  await settle(tx, services, keyOfNews(contract, 'sign'));
}

/** It keeps its number, and needs a new approval. */
export async function backToDraft(tx: Tx, services: Services, contract: Contract): Promise<void> {
  await endLinks(tx, services, contract);
  await discardOwn(tx, DOCUMENT_FILE, contract.id);
  await update(tx, contract.id, { state: 'draft' });
}

export async function endEarly(
  tx: Tx,
  actor: Actor,
  contract: Contract,
  lastDay: string,
  reason: string,
): Promise<void> {
  await update(tx, contract.id, { lastDay, isEndedEarly: true });
  await note(tx, actor, contract, 'ended', { detail: `${lastDay} · ${reason}` });
}

/** Undoes an early end: it has its agreed last day again. */
export async function resume(
  tx: Tx,
  actor: Actor,
  contract: Contract,
  reason: string,
): Promise<void> {
  const { id, userId } = contract;
  const { endDate: lastDay } = (await findAmendments(tx, id)).at(-1) ?? contract;
  const others = await findHeld(tx, userId, id);
  const clash = others.find((other) => overlaps({ ...contract, lastDay }, other));
  if (clash) throw refused(overlapFault(clash));
  await update(tx, id, { lastDay, isEndedEarly: false, remindedAt: null });
  await note(tx, actor, contract, 'resumed', { detail: reason });
}

/** Its request, if that is under way, is for the caller to end. */
export async function makeVoid(
  tx: Tx,
  actor: Actor,
  contract: Contract,
  reason: string,
): Promise<void> {
  await endLinks(tx, actor, contract);
  if (contract.requestId) await voidStamp(tx, actor, contract.requestId, reason);
  await update(tx, contract.id, { state: 'void' });
  await note(tx, actor, contract, 'void', { detail: reason });
}

/** Now it binds: an amendment moves its contract's end, and a labour contract ends an internship. */
export async function complete(
  tx: Tx,
  actor: Actor,
  { id }: Contract,
  change: Partial<Contract> = {},
): Promise<Contract> {
  const contract = await update(tx, id, { ...change, state: 'done' });
  const isTheirs = and(eq(contracts.userId, contract.userId), eq(contracts.state, 'done'));
  for (const other of await tx.select().from(contracts).where(isTheirs)) {
    const isAmended = contract.kind === 'amendment' && other.id === contract.parentId;
    if (isAmended && !other.isEndedEarly && other.lastDay !== contract.endDate)
      await update(tx, other.id, { lastDay: contract.endDate, remindedAt: null });
    if (supersedes(contract, other) && overlaps(contract, other))
      await endEarly(tx, actor, other, dayAfter(contract.startDate, -1), titleOf(contract).zh);
  }
  return contract;
}
