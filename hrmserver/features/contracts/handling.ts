/** What HR does to a contract after its draft. */
import { and, eq, inArray, isNotNull, ne } from 'drizzle-orm';
import { cancelOpen } from '@/hrmserver/features/approvals/public';
import { voidStamp } from '@/hrmserver/features/seals/public';
import { peopleInScope, reaches } from '@/hrmserver/platform/access/data-scope';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { countTry } from '@/hrmserver/platform/identity/throttle';
import { badValue, forbidden, refused } from '@/hrmserver/platform/refusal';
import { removeDiscarded } from '@/hrmserver/platform/storage/discard';
import { findFilesAt } from '@/hrmserver/platform/storage/files';
import { moveFilesTo } from '@/hrmserver/platform/storage/owned-files';
import type { StoredFile } from '@/hrmserver/platform/storage/tables';
import { isTerm } from '@/lib/contract/contract-words';
import {
  EDIT_CONTRACTS,
  endContract,
  matchScans,
  MOST_SCANS,
  recallContract,
  resendContract,
  resumeContract,
  setScans,
  voidContract,
} from '@/lib/contract/contracts';
import { WAGES } from '@/lib/contract/job-terms';
import { backToDraft, complete, endEarly, endLinks, makeVoid, resume } from './advance';
import { findOwn } from './documents';
import { findFollowers } from './drafts';
import { findTrustedEmail, mailLink, passes, tellOf, UNTRUSTED_EMAIL } from './news';
import { matcherOf } from './scan-names';
import { findPerson } from './person';
import { bindsUser, notYours } from './policy';
import {
  contractActions,
  lockContract,
  lockContracts,
  note,
  notNow,
  SCAN_FILE,
  targetOf,
  update,
} from './store';
import { contracts, type Contract } from './tables';
import { CONTRACT } from './terms';

/** A signed amendment is undone by another. */
export async function isVoidable(db: Db, { id, kind, state }: Contract): Promise<boolean> {
  if (state === 'void' || (state === 'done' && kind === 'amendment')) return false;
  return (
    (await db.$count(contracts, and(eq(contracts.parentId, id), ne(contracts.state, 'void')))) === 0
  );
}

export const isResendable = ({ state, sealId, sealedHash }: Contract): boolean =>
  state === 'signing' ? sealId !== null : state === 'done' && sealedHash !== '';

export const isEndable = (
  { kind, state, isEndedEarly }: Contract,
  followers: Contract[],
): boolean =>
  isTerm(kind) &&
  state === 'done' &&
  !isEndedEarly &&
  followers.every((one) => one.state === 'done');

export const isResumable = async (db: Db, contract: Contract): Promise<boolean> =>
  contract.state === 'done' &&
  contract.isEndedEarly &&
  !(await findPerson(db, contract.userId)).hasLeft;

async function requireEditor({ db, user }: SignedIn, id: number): Promise<Contract> {
  const contract = await requireRow(db, contracts, CONTRACT, id);
  if (await reaches(db, user, EDIT_CONTRACTS, contract.userId)) return contract;
  throw notYours();
}

async function change(
  caller: SignedIn,
  which: { id: number; version?: number },
  work: (tx: Tx, contract: Contract) => Promise<void>,
): Promise<void> {
  await requireEditor(caller, which.id);
  await caller.db.transaction(async (tx) => work(tx, await lockContract(tx, which)));
  await removeDiscarded(caller);
}

async function keepScans(
  tx: Tx,
  caller: SignedIn,
  contract: Contract,
  scans: StoredFile[],
): Promise<void> {
  if (scans.length > MOST_SCANS)
    throw badValue('urls', {
      zh: `每份合同最多 ${MOST_SCANS} 个扫描件`,
      en: `A contract can have ${MOST_SCANS} scans`,
    });
  await moveFilesTo(tx, caller, { kind: SCAN_FILE, id: contract.id }, scans);
  await update(tx, contract.id, {});
  await audit(tx, caller, contractActions.scans, { target: targetOf(contract) });
}

async function readdressed(tx: Tx, { user }: SignedIn, contract: Contract): Promise<Contract> {
  const { id, userId, namesWage } = contract;
  const { email } = await findPerson(tx, userId);
  if (!namesWage || email === contract.linkEmail) return contract;
  if (email === (await findTrustedEmail(tx, user, userId)))
    return update(tx, id, { linkEmail: email });
  throw forbidden(UNTRUSTED_EMAIL);
}

function requireOthers({ user }: SignedIn, contract: Contract): void {
  if (bindsUser(user, contract))
    throw forbidden({
      zh: '自己的合同须由其他同事办理',
      en: 'Someone else must do that to your own contract',
    });
}

export const handlingRoutes: Route[] = [
  handle(resendContract, async (caller) => {
    await countTry(caller, { key: `contract-resend:${caller.user.id}`, tries: 200, minutes: 60 });
    await change(caller, caller.input, async (tx, contract) => {
      if (!isResendable(contract)) throw notNow();
      await passes.revoke(tx, contract.id);
      if (!(await mailLink(tx, caller, await readdressed(tx, caller, contract))))
        throw refused({
          zh: '员工没有邮箱，或系统没有发件邮箱',
          en: 'They have no mail address, or no system sender is set up',
        });
    });
  }),

  handle(recallContract, (caller) =>
    change(caller, caller.input, async (tx, contract) => {
      if (contract.state !== 'signing') throw notNow();
      await backToDraft(tx, caller, contract);
      await note(tx, caller, contract, 'recalled', { detail: caller.input.reason });
    }),
  ),

  handle(voidContract, async (caller) => {
    const { id, reason } = caller.input;
    const { requestId } = await requireEditor(caller, id);
    await caller.db.transaction(async (tx) => {
      if (requestId)
        await cancelOpen(tx, caller, requestId, { actorId: caller.user.id, comment: reason });
      const contract = await lockContract(tx, { id });
      if (contract.requestId !== requestId || !(await isVoidable(tx, contract))) throw notNow();
      requireOthers(caller, contract);
      await makeVoid(tx, caller, contract, reason);
      if (contract.state === 'done' || contract.signedHash)
        await tellOf(tx, caller, [contract.userId], contract, {
          cause: 'void',
          zh: `已作废：${reason}`,
          en: `It has been made void: ${reason}`,
        });
    });
  }),

  handle(endContract, (caller) =>
    change(caller, caller.input, async (tx, contract) => {
      const { lastDay, reason } = caller.input;
      if (!isEndable(contract, await findFollowers(tx, contract.id))) throw notNow();
      requireOthers(caller, contract);
      if (lastDay < contract.startDate || lastDay >= (contract.lastDay ?? '9999'))
        throw badValue('lastDay', {
          zh: '应在合同期限内，且早于原来的结束日期',
          en: 'Must be within the term, and before its last day',
        });
      await endEarly(tx, caller, contract, lastDay, reason);
    }),
  ),

  handle(resumeContract, (caller) =>
    change(caller, caller.input, async (tx, contract) => {
      if (!(await isResumable(tx, contract))) throw notNow();
      requireOthers(caller, contract);
      await resume(tx, caller, contract, caller.input.reason);
    }),
  ),

  handle(setScans, async (caller) => {
    const { db, user, input } = caller;
    const { namesWage, userId } = await requireEditor(caller, input.id);
    if (namesWage && !(await reaches(db, user, WAGES, userId)))
      throw forbidden({
        zh: '扫描件中有工资，您没有查看薪资的权限',
        en: 'Its scans name a wage, which you may not see',
      });
    const scans = await findFilesAt(caller, 'urls', input.urls);
    await change(caller, input, async (tx, contract) => {
      const { state, requestId, isImported, sealedHash } = contract;
      if (!['signing', 'sealing', 'done'].includes(state)) throw notNow();
      if (scans.length === 0 && !isImported && !sealedHash)
        throw badValue('urls', {
          zh: '请上传签字盖章后的扫描件',
          en: 'Upload a scan of the signed and sealed paper',
        });
      await keepScans(tx, caller, contract, scans);
      if (state === 'done') return;
      await endLinks(tx, caller, contract);
      if (requestId) await voidStamp(tx, caller, requestId, '已改为纸质办理');
      await note(tx, caller, await complete(tx, caller, contract), 'paper');
    });
  }),

  handle(matchScans, async (caller) => {
    const { db, user } = caller;
    const scans = await findFilesAt(caller, 'urls', caller.input.urls);
    const reached = db
      .select({ id: users.id })
      .from(users)
      .where(and(peopleInScope(user, EDIT_CONTRACTS), peopleInScope(user, WAGES)));
    const all = await db
      .select({ id: contracts.id, number: contracts.number })
      .from(contracts)
      .where(
        and(
          eq(contracts.state, 'done'),
          isNotNull(contracts.number),
          inArray(contracts.userId, reached),
        ),
      );
    const idNamedIn = matcherOf(all);
    const found = scans.map((scan) => ({ scan, id: idNamedIn(scan.name) }));
    await db.transaction(async (tx) => {
      await lockContracts(tx);
      for (const { scan, id } of found) {
        if (!id) continue;
        const kept = (await findOwn(tx, SCAN_FILE, id)).filter((one) => one.id !== scan.id);
        await keepScans(tx, caller, await lockContract(tx, { id }), [...kept, scan]);
      }
    });
    const unmatched = found.flatMap(({ scan, id }) => (id ? [] : scan.name));
    return { unmatched, matched: found.length - unmatched.length };
  }),
];
