import type * as z from 'zod';
import {
  accountDisabledAction,
  accountEnabledAction,
} from '@/hrmserver/platform/accounts/audit-actions';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { hashToken } from '@/hrmserver/platform/cipher';
import { amongIds, insertMany, updateMany } from '@/hrmserver/platform/database/bulk';
import type { Tx } from '@/hrmserver/platform/database/database';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { resetTokens, type Account } from '@/hrmserver/platform/identity/passwords';
import { endSessions } from '@/hrmserver/platform/identity/sessions';
import { sessions, users } from '@/hrmserver/platform/identity/tables';
import type { Report } from '@/hrmserver/platform/imports/run';
import { Refusal, refused } from '@/hrmserver/platform/refusal';
import { Errno } from '@/lib/contract/errno';
import { MAX_REMARKS } from '@/lib/contract/imports';
import type { syncUsers } from '@/lib/contract/ldap';
import { COUNT_LABELS } from '../import/import-staff';
import { countsOf, notesOn, showPerson } from '../import/show-plan';
import { storePlan, type RealId } from '../import/store-plan';
import { peopleIn } from './entries';
import { planSync, type SyncPlan } from './plan-sync';
import { readDirectory } from './read-directory';
import { findDirectory } from './settings';
import { ldapAccounts, ldapDirectory } from './tables';

type Reply = z.output<typeof syncUsers.reply>;

export const syncAction: AuditAction = {
  name: 'ldap.sync',
  label: { zh: '从 LDAP 同步', en: 'Synced from LDAP' },
  fields: { ...COUNT_LABELS, disabled: { zh: '停用', en: 'Disabled' } },
};

/** A directory can also shrink without a word, as when the bind DN loses a right. */
function isMassLeaving({ disable, links }: SyncPlan): boolean {
  const active = links.filter(({ account }) => account.status === 'active').length;
  return disable.length > Math.max(1, active / 10);
}

function rowsOf({ plan, disable, enable }: SyncPlan): Reply['rows'] {
  const switched = (accounts: Account[], action: 'disable' | 'enable'): Reply['rows'] =>
    accounts.map(({ loginName, name, email, deptId }) => ({
      action,
      changed: [],
      loginName,
      name,
      email,
      deptName: plan.tree.pathOf(deptId),
    }));
  const others = plan.people.flatMap((person) => {
    const { action, ...shown } = showPerson(plan, person);
    return action === 'none' ? [] : [{ ...shown, action }];
  });
  return [...switched(disable, 'disable'), ...switched(enable, 'enable'), ...others];
}

async function storeLinks(
  tx: Tx,
  { plan, found, links }: SyncPlan,
  realUser: RealId,
): Promise<void> {
  const linked = new Set(links.map(({ account }) => account.id));
  const rows = plan.people.map(({ id, source }) => ({
    id,
    entryId: found.get(source.number)?.entryId ?? '',
  }));
  const linkOf = ({ id, entryId }: (typeof rows)[number]): { userId: number; entryId: string } => ({
    userId: realUser(id),
    entryId,
  });
  await insertMany(tx, ldapAccounts, rows.filter(({ id }) => id < 0).map(linkOf));
  await updateMany(tx, ldapAccounts, 'userId', rows.filter(({ id }) => linked.has(id)).map(linkOf));
  // Someone enabled these by hand, so whoever disables them next is not the sync.
  const active = links.flatMap(({ account, link }) =>
    link.isDisabledBySync && account.status === 'active' ? [account.id] : [],
  );
  await tx
    .update(ldapAccounts)
    .set({ isDisabledBySync: false })
    .where(amongIds(ldapAccounts.userId, active));
}

async function setStatus(
  tx: Tx,
  caller: SignedIn,
  accounts: Account[],
  status: Account['status'],
): Promise<void> {
  const ids = accounts.map(({ id }) => id);
  const isDisabledBySync = status === 'disabled';
  await tx.update(users).set({ status }).where(amongIds(users.id, ids));
  await tx.update(ldapAccounts).set({ isDisabledBySync }).where(amongIds(ldapAccounts.userId, ids));
  await endSessions(tx, amongIds(sessions.userId, ids));
  for (const { id, loginName } of accounts) {
    await resetTokens.revokeAll(tx, id);
    await audit(tx, caller, isDisabledBySync ? accountDisabledAction : accountEnabledAction, {
      target: loginName,
    });
  }
}

export async function syncDirectory(
  caller: SignedIn,
  input: z.output<typeof syncUsers.request>,
  report: Report,
): Promise<Reply> {
  const { db, cipher, clock, locale } = caller;
  const directory = await findDirectory(db);
  if (!directory) throw refused({ zh: '尚未设置 LDAP 目录', en: 'No LDAP directory is set up' });
  const { settings } = directory;
  const { entries, isWhole } = await readDirectory(settings, cipher.decrypt(directory.password));
  const sync = await planSync(caller, { found: peopleIn(entries, settings), isWhole }, report);
  if (!input.dryRun && !input.previewKey && isMassLeaving(sync)) {
    const { length } = sync.disable.splice(0);
    sync.warnings.unshift({
      zh: `有 ${length} 人不在目录中。一次停用这么多人须先预览，因此没有停用任何人`,
      en: `${length} people are missing from the directory. Disabling so many needs a preview, so nobody was disabled`,
    });
  }
  const rows = rowsOf(sync);
  const facts = rows.map(({ action, loginName, name, email, deptName, changed }) =>
    [action, loginName, name, email, deptName, changed].join(),
  );
  const previewKey = hashToken(facts.sort().join('\n'));
  if (input.previewKey && input.previewKey !== previewKey) {
    throw new Refusal(Errno.stale, {
      zh: '预览之后目录或员工档案有变动，请重新预览',
      en: 'The directory or the staff records have changed since the preview; preview again',
    });
  }

  const counts = {
    ...countsOf(sync.plan.people),
    enabled: sync.enable.length,
    disabled: sync.disable.length,
  };
  if (!input.dryRun) {
    await storePlan(caller, sync.plan, report, async (tx, realUser) => {
      await storeLinks(tx, sync, realUser);
      await setStatus(tx, caller, sync.disable, 'disabled');
      await setStatus(tx, caller, sync.enable, 'active');
      await tx.update(ldapDirectory).set({ lastSyncAt: clock.now() });
      const after = Object.fromEntries(
        Object.entries(counts).map(([name, count]) => [name, String(count)]),
      );
      await audit(tx, caller, syncAction, { target: settings.url, after });
    });
  }
  return {
    ...counts,
    previewKey,
    rows: rows.slice(0, MAX_REMARKS),
    notes: notesOn(sync.plan, locale),
    warnings: sync.warnings.slice(0, MAX_REMARKS).map((warning) => warning[locale]),
  };
}
