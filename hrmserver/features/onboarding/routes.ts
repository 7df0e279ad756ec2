import { checkTerms, termsFrom } from '@/hrmserver/features/organisation/public';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { hooksOf } from '@/hrmserver/platform/hooks';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { countTry } from '@/hrmserver/platform/identity/throttle';
import { queueSystemMail } from '@/hrmserver/platform/mailer/system-mail';
import { settle } from '@/hrmserver/platform/messages/tell';
import { badValue, forbidden, refused } from '@/hrmserver/platform/refusal';
import { hasPermission } from '@/lib/common/permissions';
import {
  approveEntry,
  endEntry,
  getEntry,
  inviteEntry,
  joinEntry,
  listEntries,
  resendEntry,
  returnEntry,
  revealEntry,
  updateEntry,
} from '@/lib/contract/onboarding';
import { STAFF_PERMISSIONS } from '@/lib/contract/staff';
import { entryActions } from './audit-actions';
import {
  changeEntry,
  formOf,
  lockEntry,
  mayReadEntry,
  requireState,
  requireVersion,
  termColumns,
  termsOf,
  UNDER_WAY,
  WITH_THE_HIRE,
} from './entries';
import { findEntryPage, isSent, readEntry } from './find-entries';
import {
  endJoining,
  explainInvited,
  inviteToJoin,
  keyOfSubmission,
  mailLink,
  requireMayRedirect,
} from './invite';
import { findUnopened, join, mailPasswordLink } from './join';
import type { Entry } from './tables';

function withEntry<T>(
  caller: SignedIn,
  { id, version }: { id: number; version?: number },
  states: Entry['state'][],
  work: (tx: Tx, entry: Entry) => Promise<T>,
): Promise<T> {
  return caller.db.transaction(async (tx) => {
    const entry = await lockEntry(tx, caller.user, id);
    requireState(entry, states);
    if (version) requireVersion(entry, version);
    return work(tx, entry);
  });
}

async function requireStillReached(tx: Tx, { user }: SignedIn, id: number): Promise<void> {
  if (await mayReadEntry(tx, user, id)) return;
  throw badValue('terms.deptId', {
    zh: '该部门不在您的数据范围内',
    en: 'That department is outside your data scope',
  });
}

const countMail = (caller: SignedIn): Promise<void> =>
  countTry(caller, { key: `entry-links:${caller.user.id}`, tries: 500, minutes: 60 });

export const entryRoutes: Route[] = [
  handle(listEntries, (caller) => findEntryPage(caller, caller.input)),
  handle(getEntry, (caller) => readEntry(caller, caller.input.id)),
  handle(joinEntry, (caller) => join(caller, caller.input)),

  handle(inviteEntry, async (caller) => {
    await countMail(caller);
    return caller.db.transaction(async (tx) => {
      const terms = termsFrom(caller.user, caller.input.terms);
      const id = await inviteToJoin(tx, caller, { ...caller.input, terms });
      await requireStillReached(tx, caller, id);
      return { id };
    });
  }),

  handle(updateEntry, (caller) =>
    withEntry(caller, caller.input, UNDER_WAY, async (tx, before) => {
      const { email } = caller.input;
      const terms = termsFrom(caller.user, caller.input.terms, termsOf(caller, before));
      const isNewAddress = email !== before.email;
      if (isNewAddress) requireMayRedirect(caller.user, terms);
      await checkTerms(tx, terms);
      const changes = { email, ...termColumns(caller, terms) };
      const after = await changeEntry(tx, before, changes).catch(explainInvited);
      await requireStillReached(tx, caller, after.id);
      if (isNewAddress) await mailLink(tx, caller, after);
      await audit(tx, caller, entryActions.change, {
        target: after.name,
        before: { email: before.email, startDate: before.startDate },
        after: { email, startDate: after.startDate },
      });
    }),
  ),

  handle(resendEntry, async (caller) => {
    await countMail(caller);
    await withEntry(caller, caller.input, [...WITH_THE_HIRE, 'joined'], async (tx, entry) => {
      const account = await findUnopened(tx, entry);
      if (entry.userId && !account)
        throw refused({ zh: '该账号已经启用', en: 'Their account is already in use' });
      await (account ? mailPasswordLink(tx, caller, entry, account) : mailLink(tx, caller, entry));
      await audit(tx, caller, entryActions.resend, { target: entry.name });
    });
  }),

  handle(returnEntry, (caller) =>
    withEntry(caller, caller.input, ['submitted', 'approved'], async (tx, entry) => {
      const { reason } = caller.input;
      await mailLink(tx, caller, await changeEntry(tx, entry, { state: 'returned', reason }));
      await settle(tx, caller, keyOfSubmission(entry));
      await audit(tx, caller, entryActions.return, { target: entry.name, after: { reason } });
    }),
  ),

  handle(approveEntry, (caller) =>
    withEntry(caller, caller.input, ['submitted'], async (tx, entry) => {
      const { name, startDate } = await changeEntry(tx, entry, { state: 'approved' });
      await settle(tx, caller, keyOfSubmission(entry));
      await queueSystemMail(tx, caller, {
        key: `${keyOfSubmission(entry)}:approved`,
        to: entry.email,
        subject: { zh: '入职登记表已通过审核', en: 'Your joining form is approved' },
        paragraphs: [
          {
            zh: `${name}，您好！您的登记表已通过审核。请于 ${startDate} 带上证件原件报到。`,
            en: `Hello ${name}. Your form is approved. Please bring the original documents on ${startDate}.`,
          },
        ],
      });
      await audit(tx, caller, entryActions.approve, { target: name });
    }),
  ),

  handle(endEntry, (caller) =>
    withEntry(caller, caller.input, UNDER_WAY, async (tx, entry) => {
      const { state, reason } = caller.input;
      await endJoining(tx, caller, entry, { state, reason });
      for (const hear of hooksOf(caller.modules, 'notJoining')) await hear(tx, caller, entry.id);
    }),
  ),

  handle(revealEntry, (caller) =>
    caller.db.transaction(async (tx) => {
      const entry = await lockEntry(tx, caller.user, caller.input.id);
      if (!isSent(entry) || !hasPermission(caller.user, [STAFF_PERMISSIONS.reveal]))
        throw forbidden();
      await audit(tx, caller, entryActions.reveal, { target: entry.name });
      return formOf(caller, entry);
    }),
  ),
];
