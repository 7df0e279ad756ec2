import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { openChecklist } from '@/hrmserver/features/checklists/public';
import { draftContract } from '@/hrmserver/features/contracts/public';
import { changeAccounts } from '@/hrmserver/features/leave/public';
import {
  checkTerms,
  enrol,
  explainTaken,
  findByIdNumber,
  jobOf,
  lockForDeparture,
} from '@/hrmserver/features/organisation/public';
import { audit } from '@/hrmserver/platform/audit/audit';
import { DAY } from '@/hrmserver/platform/clock';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { hooksOf } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { resetTokens, type Account } from '@/hrmserver/platform/identity/passwords';
import { LINK_LIFE, mailResetLink, makeResetLink } from '@/hrmserver/platform/identity/reset-links';
import { users } from '@/hrmserver/platform/identity/tables';
import { hasSystemSender } from '@/hrmserver/platform/mailer/system-sender';
import { refused } from '@/hrmserver/platform/refusal';
import { discardFiles, removeDiscarded } from '@/hrmserver/platform/storage/discard';
import { files } from '@/hrmserver/platform/storage/tables';
import { entryDraft } from '@/lib/contract/entry-form';
import type { joinEntry } from '@/lib/contract/onboarding';
import { entryActions } from './audit-actions';
import { findDocuments } from './documents';
import {
  changeEntry,
  ENTRY_FILE,
  formOf,
  lockEntry,
  requireState,
  requireVersion,
  sealed,
  termsOf,
} from './entries';
import { entryPasses } from './invite';
import type { Entry } from './tables';

type Request = z.output<typeof joinEntry.request>;

/** Anyone can type a leaver's number, so it takes HR's word to hand their record over. */
async function findFormerId(
  tx: Tx,
  caller: SignedIn,
  idNumber: string,
  rehireId: number | undefined,
): Promise<number | undefined> {
  const { account } = (await findByIdNumber(tx, caller, idNumber)) ?? {};
  if (!account) return undefined;
  if ((account.accessEndsAt ?? Infinity) > caller.clock.now()) {
    throw refused({
      zh: `在职员工${account.name}的证件号码与此相同。实习生请办理“转为员工”`,
      en: `${account.name}, who is on the staff, has this ID number. An intern is converted instead`,
    });
  }
  if (rehireId === account.id) return account.id;
  throw refused({
    zh: `已离职的${account.name}的证件号码与此相同，请先确认是同一个人`,
    en: `${account.name}, who has left, has this ID number. Confirm first that they are the same person`,
  });
}

/** To their own address: the company's mailbox is read in the portal, after signing in. */
export async function mailPasswordLink(
  tx: Tx,
  caller: SignedIn,
  entry: Entry,
  account: Account,
): Promise<void> {
  const { clock } = caller;
  const wait = clock.startOf(entry.startDate).getTime() - clock.now().getTime();
  const life = LINK_LIFE.given + Math.min(Math.max(wait, 0), 30 * DAY);
  await resetTokens.revokeAll(tx, account.id);
  const link = await makeResetLink(tx, caller, account.id, life);
  await mailResetLink(tx, caller, { ...account, email: entry.email }, link);
}

/** Their account, while they have neither set a password nor signed in since joining. */
export async function findUnopened(
  db: Db,
  { userId, endedAt }: Entry,
): Promise<Account | undefined> {
  if (!userId || !endedAt) return undefined;
  const [account] = await db.select().from(users).where(eq(users.id, userId));
  const isUnused = !account?.passwordHash && (account?.lastLoginAt ?? 0) < endedAt;
  return isUnused && account?.status === 'active' ? account : undefined;
}

async function joinIn(tx: Tx, caller: SignedIn, request: Request): Promise<number> {
  const { id, version, rehireId, loginName, staffNo, email } = request;
  await lockForDeparture(tx);
  const entry = await lockEntry(tx, caller.user, id);
  if (entry.userId) return entry.userId;
  requireState(entry, ['approved']);
  requireVersion(entry, version);
  const terms = termsOf(caller, entry);
  await checkTerms(tx, terms);
  const { jobs, ...form } = formOf(caller, entry);
  const formerId = await findFormerId(tx, caller, form.idNumber, rehireId);
  // What a rehire leaves blank stays as their record has it.
  const given = Object.fromEntries(Object.entries(form).filter(([, value]) => value.length > 0));
  const account = await enrol(tx, caller, {
    values: {
      ...given,
      ...jobOf(terms),
      ...{ loginName, staffNo, email, personalEmail: entry.email, hireDate: terms.startDate },
    },
    files: await findDocuments(tx, id),
    formerId,
  });
  const userId = account.id;
  await changeAccounts(tx, caller, [userId]);
  const contractId = await draftContract(tx, caller, { userId, terms, linkEmail: entry.email });
  const checklistId = await openChecklist(tx, caller, {
    kind: 'joining',
    userId,
    day: terms.startDate,
  });

  if (await hasSystemSender(tx)) await mailPasswordLink(tx, caller, entry, account);

  // The staff record now holds, and guards, all but the earlier jobs.
  await discardFiles(tx, and(eq(files.ownerKind, ENTRY_FILE), eq(files.ownerId, id)));
  await changeEntry(tx, entry, {
    ...{ userId, contractId, checklistId, name: form.name },
    state: 'joined',
    form: sealed(caller, entryDraft.parse({ jobs })),
    endedAt: caller.clock.now(),
  });
  await entryPasses.revoke(tx, id);
  for (const joined of hooksOf(caller.modules, 'joined'))
    await joined(tx, caller, { entryId: id, userId });
  await audit(tx, caller, entryActions.join, {
    target: form.name,
    after: { startDate: terms.startDate },
  });
  return userId;
}

export async function join(caller: SignedIn, request: Request): Promise<{ userId: number }> {
  const userId = await caller.db
    .transaction((tx) => joinIn(tx, caller, request))
    .catch(explainTaken);
  await removeDiscarded(caller);
  return { userId };
}
