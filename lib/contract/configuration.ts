import * as z from 'zod';
import { call, nothing, permission, signedIn } from './call';
import { id, line, pageOf, paging, requiredLine, rule, time, version } from './fields';

const mayList = permission('system:config:list');
const mayEdit = permission('system:config:edit');

export const COMPANY_NAME_KEY = 'company.name';
export const PROBATION_DAYS_KEY = 'probation.daysAhead';
export const CONTRACT_NUMBER_KEY = 'contract.number';

/** Stands for an encrypted value. Saved again, it leaves the value as it is. */
export const MASKED_VALUE = '******';

export const configForm = z.object({
  configName: requiredLine(100),
  configKey: requiredLine(100).refine(
    (text) => /^(\w[\w.:-]*)?$/.test(text),
    rule({ zh: '只能包含字母、数字和 _ . : -', en: 'Can hold only letters, digits and _ . : -' }),
  ),
  configValue: z
    .union([z.string(), z.number()])
    .transform(String)
    .pipe(z.string().max(10_000))
    .default(''),
  /** Left out of a change, it stays as it is. */
  isEncrypted: z.boolean().optional(),
  remark: line(500).default(''),
});

export const configRow = z.object({
  id,
  configName: z.string(),
  configKey: z.string(),
  configValue: z.string(),
  /** "Y" for one that the product relies on, else "N". */
  configType: z.string(),
  isEncrypted: z.boolean().optional(),
  remark: z.string(),
  updateDate: time.optional(),
  version: version.optional(),
});

export const listConfigs = call('GET /sysConf/list', {
  summary: 'A page of configuration entries, with encrypted values masked',
  access: mayList,
  request: z.object({
    ...paging,
    configName: line(100).optional(),
    configKey: line(100).optional(),
  }),
  reply: pageOf(configRow),
});

export const getConfig = call('GET /sysConf/{id}', {
  summary: 'One entry',
  access: mayList,
  request: z.object({ id }),
  reply: configRow,
});

const byKey = z.object({ key: requiredLine(100) });

export const readConfigValue = call('GET /sysConf/configKey/{key}', {
  summary: 'A value that is not encrypted',
  access: signedIn,
  request: byKey,
  reply: z.string(),
});

export const revealConfigValue = call('GET /sysConf/configKeyEncrypt/{key}', {
  summary: 'A value, decrypted. Each call is audited',
  access: permission('system:config:reveal'),
  request: byKey,
  reply: z.string(),
});

export const createConfig = call('POST /sysConf', {
  summary: 'Add an entry',
  access: mayEdit,
  request: configForm,
  reply: z.object({ id: id.optional() }),
});

export const updateConfig = call('PUT /sysConf', {
  summary: 'Change an entry',
  access: mayEdit,
  request: configForm.extend({ id, version: version.optional() }),
  reply: nothing,
});

export const deleteConfig = call('DELETE /sysConf/{id}', {
  summary: 'Delete an entry',
  access: mayEdit,
  request: z.object({ id }),
  reply: nothing,
});

export const refreshConfigCache = call('DELETE /sysConf/refreshCache', {
  summary: 'Make every node read its values afresh, as after a change made in the database itself',
  access: mayEdit,
  reply: nothing,
});

export const contractNumber = requiredLine(50).refine(
  (text) => /^$|^\S*\d$/.test(text),
  rule({
    zh: '应以数字结尾且不含空格，如 HT-2027-0001',
    en: 'Must end in digits and have no spaces, as in HT-2027-0001',
  }),
);

export const editContractNumber = call('PUT /sysConf/editContractNumber', {
  summary: 'Set the number that the next contract gets',
  access: mayEdit,
  request: z.object({ contractNumber }),
  reply: nothing,
});
