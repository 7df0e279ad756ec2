import { handle } from '@/hrmserver/platform/http/route';
import { runImport } from '@/hrmserver/platform/imports/run';
import type { Module } from '@/hrmserver/platform/module';
import {
  EDIT_LDAP,
  getLdapSettings,
  saveLdapSettings,
  SYNC_LDAP,
  syncUsers,
  testLdap,
} from '@/lib/contract/ldap';
import { peopleIn } from './entries';
import { readDirectory } from './read-directory';
import { findDirectory, passwordFor, saveSettings, settingsAction } from './settings';
import { syncAction, syncDirectory } from './sync';

const EXAMPLES = 3;

export const ldapModule: Module = {
  routes: [
    handle(getLdapSettings, async ({ db, clock }) => {
      const { settings = null, lastSyncAt } = (await findDirectory(db)) ?? {};
      return { settings, lastSyncTime: lastSyncAt ? clock.format(lastSyncAt) : null };
    }),

    handle(saveLdapSettings, (caller) => saveSettings(caller, caller.input)),

    handle(testLdap, async (caller) => {
      const { input } = caller;
      const { entries } = await readDirectory(input, await passwordFor(caller, input));
      const examples = peopleIn(entries.slice(0, EXAMPLES), input).map(({ cells }) =>
        [cells.loginName ?? '?', cells.name ?? '?', cells.email, cells.deptId]
          .filter(Boolean)
          .join(' · '),
      );
      return { people: entries.length, examples };
    }),

    handle(syncUsers, (caller) =>
      runImport(caller, undefined, (report) => syncDirectory(caller, caller.input, report)),
    ),
  ],
  auditActions: [settingsAction, syncAction],
  menus: [
    {
      key: 'system.ldap',
      parent: 'system',
      title: { zh: 'LDAP 同步', en: 'LDAP sync' },
      path: 'ldap',
      component: 'system/ldap',
      icon: 'tree',
      sort: 85,
      permission: SYNC_LDAP,
      buttons: [{ permission: EDIT_LDAP, title: { zh: '修改设置', en: 'Change the settings' } }],
    },
  ],
};
