import type * as z from 'zod';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Db } from '@/hrmserver/platform/database/database';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import type { ldapForm, LdapSettings } from '@/lib/contract/ldap';
import { ldapDirectory } from './tables';

type Form = z.output<typeof ldapForm>;

export const settingsAction: AuditAction = {
  name: 'ldap.settings',
  label: { zh: '修改 LDAP 设置', en: 'Changed the LDAP settings' },
  fields: {
    url: { zh: '地址', en: 'Address' },
    startTls: { zh: 'StartTLS', en: 'StartTLS' },
    bindDn: { zh: '绑定 DN', en: 'Bind DN' },
    baseDn: { zh: '基准 DN', en: 'Base DN' },
    filter: { zh: '过滤条件', en: 'Filter' },
    topDepartment: { zh: '上级部门', en: 'Top department' },
    attributes: { zh: '属性', en: 'Attributes' },
  },
};

export async function findDirectory(
  db: Db,
): Promise<typeof ldapDirectory.$inferSelect | undefined> {
  const [directory] = await db.select().from(ldapDirectory);
  return directory;
}

/** The stored password goes only where it went before, or a new address would be a way to read it. */
export async function passwordFor({ db, cipher }: SignedIn, form: Form): Promise<string> {
  if (form.password) return form.password;
  const stored = await findDirectory(db);
  const connection = ['url', 'startTls', 'caCertificate', 'bindDn'] as const;
  if (stored && connection.every((name) => stored.settings[name] === form[name]))
    return cipher.decrypt(stored.password);
  throw badValue('password', {
    zh: '请输入密码；更改连接设置后须重新输入',
    en: 'Give the password; a change to the connection needs it again',
  });
}

function summarise({ attributes, startTls, ...texts }: LdapSettings): Record<string, string> {
  const mapped = Object.entries(attributes).map(([field, name]) => `${field}=${name}`);
  return { ...texts, startTls: String(startTls), attributes: mapped.sort().join(', ') };
}

export async function saveSettings(caller: SignedIn, form: Form): Promise<void> {
  const { password, ...settings } = form;
  const set = { settings, password: caller.cipher.encrypt(await passwordFor(caller, form)) };
  await caller.db.transaction(async (tx) => {
    const old = await findDirectory(tx);
    await tx
      .insert(ldapDirectory)
      .values({ id: 1, ...set })
      .onConflictDoUpdate({ target: ldapDirectory.id, set });
    await audit(tx, caller, settingsAction, {
      target: settings.url,
      before: old && summarise(old.settings),
      after: summarise(settings),
    });
  });
}
