import * as z from 'zod';
import { call, nothing, permission } from './call';
import { line, requiredLine, rule, time } from './fields';
import { flag } from './imports';

export const SYNC_LDAP = 'system:ldap:sync';
export const EDIT_LDAP = 'system:ldap:edit';

const attribute = line(64).refine(
  (value) => /^([a-z][\w;-]*)?$/i.test(value),
  rule({ zh: '不是有效的属性名', en: 'Is not the name of an attribute' }),
);

/** Which attribute gives each field; '' leaves the field alone. */
const ldapAttributes = z.object({
  /** Stays the same when a person is renamed or moved. */
  id: attribute.min(1),
  loginName: attribute.min(1),
  name: attribute.min(1),
  email: attribute,
  mobile: attribute,
  staffNo: attribute,
  post: attribute,
  /** Holds the DN of the manager's entry. */
  manager: attribute,
  /** `dn` takes the units (OU) that the entry is under. */
  department: attribute,
});

const ldapSettings = z.object({
  url: requiredLine(255).refine(
    (value) =>
      /^ldaps?:\/\/([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?\/?$/i.test(value) && URL.canParse(value),
    rule({
      zh: '应为 ldaps://主机 或 ldap://主机，可带端口',
      en: 'Must be ldaps://host or ldap://host, perhaps with a port',
    }),
  ),
  /** For an `ldap://` address. */
  startTls: z.boolean().default(true),
  /** PEM. The company's own certificate authority, in place of the public ones. */
  caCertificate: line(20_000).default(''),
  bindDn: requiredLine(500),
  baseDn: requiredLine(500),
  filter: requiredLine(2000),
  /** The path of the department that the directory's departments go under. */
  topDepartment: line(200).default(''),
  attributes: ldapAttributes,
});

export type LdapSettings = z.output<typeof ldapSettings>;

export const ldapForm = ldapSettings.extend({
  /** Never sent back. Left out, the stored one is kept, as long as the connection is the same. */
  password: z.string().max(500).optional(),
});

const shared = {
  email: 'mail',
  mobile: 'mobile',
  post: 'title',
  manager: 'manager',
  department: 'dn',
};

export const LDAP_PRESETS = {
  OpenLDAP: {
    filter: '(objectClass=inetOrgPerson)',
    attributes: {
      ...shared,
      id: 'entryUUID',
      loginName: 'uid',
      name: 'cn',
      staffNo: 'employeeNumber',
    },
  },
  'Active Directory': {
    // The last part leaves out accounts that are disabled there.
    filter:
      '(&(objectCategory=person)(objectClass=user)(!(userAccountControl:1.2.840.113556.1.4.803:=2)))',
    attributes: {
      ...shared,
      id: 'objectGUID',
      loginName: 'sAMAccountName',
      name: 'displayName',
      staffNo: 'employeeID',
    },
  },
} satisfies Record<string, Pick<LdapSettings, 'filter' | 'attributes'>>;

export const getLdapSettings = call('GET /ldap/settings', {
  summary: 'How the directory is reached, if it has been set up',
  access: permission(SYNC_LDAP),
  bundledOnly: true,
  reply: z.object({ settings: ldapSettings.nullable(), lastSyncTime: time.nullable() }),
});

export const saveLdapSettings = call('PUT /ldap/settings', {
  summary: 'Set how the directory is reached',
  access: permission(EDIT_LDAP),
  bundledOnly: true,
  request: ldapForm,
  reply: nothing,
});

export const testLdap = call('POST /ldap/test', {
  summary: 'Read the directory with these settings, without storing them',
  access: permission(EDIT_LDAP),
  bundledOnly: true,
  request: ldapForm,
  reply: z.object({ people: z.number(), examples: z.array(z.string()) }),
});

const syncedPerson = z.object({
  action: z.enum(['add', 'change', 'enable', 'disable']),
  changed: z.array(z.string()),
  loginName: z.string(),
  name: z.string(),
  email: z.string(),
  deptName: z.string(),
});

export const syncUsers = call('POST /sysUser/synUser', {
  summary: 'Bring people and departments in line with the LDAP directory',
  access: permission(SYNC_LDAP),
  bundledOnly: true,
  request: z.object({
    /** Only say what would change. */
    dryRun: flag.default(false),
    /** From a dry run. The sync is refused unless it would do just what that showed. */
    previewKey: line(64).optional(),
  }),
  reply: z.object({
    previewKey: z.string(),
    added: z.number(),
    changed: z.number(),
    unchanged: z.number(),
    enabled: z.number(),
    disabled: z.number(),
    /** The first 1,000 who change, beginning with those who are disabled. */
    rows: z.array(syncedPerson),
    notes: z.array(z.string()),
    warnings: z.array(z.string()),
  }),
});
