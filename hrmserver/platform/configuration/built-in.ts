import type * as z from 'zod';
import type { Text } from '@/lib/common/locale';
import {
  COMPANY_NAME_KEY,
  CONTRACT_NUMBER_KEY,
  contractNumber,
} from '@/lib/contract/configuration';
import { DISK_QUOTA_KEYS } from '@/lib/contract/disk-limits';
import { integer, line } from '@/lib/contract/fields';
import type { Services } from '../services';
import { configs } from './tables';

interface BuiltInConfig {
  key: string;
  name: Text;
  value: string;
  schema: z.ZodType;
}

const megabytes = integer(0, 1_000_000_000);

const BUILT_IN: BuiltInConfig[] = [
  {
    key: COMPANY_NAME_KEY,
    name: { zh: '公司名称', en: 'Company name' },
    value: '',
    schema: line(100),
  },
  {
    key: CONTRACT_NUMBER_KEY,
    name: { zh: '下一个合同编号', en: 'Next contract number' },
    value: 'HT-000001',
    schema: contractNumber,
  },
  {
    key: DISK_QUOTA_KEYS.personal,
    name: { zh: '网盘：个人空间容量（MB）', en: 'Disk: MB for each person' },
    value: '10240',
    schema: megabytes,
  },
  {
    key: DISK_QUOTA_KEYS.department,
    name: { zh: '网盘：部门空间容量（MB）', en: 'Disk: MB for each department' },
    value: '51200',
    schema: megabytes,
  },
  {
    key: DISK_QUOTA_KEYS.company,
    name: { zh: '网盘：公司空间容量（MB）', en: 'Disk: MB for the company' },
    value: '204800',
    schema: megabytes,
  },
];

export function builtInConfig(key: string): BuiltInConfig | undefined {
  return BUILT_IN.find((config) => config.key === key);
}

export async function installConfigs({ db, clock }: Services): Promise<void> {
  const present = (await db.select({ key: configs.key }).from(configs)).map(({ key }) => key);
  for (const { key, name, value } of BUILT_IN.filter(({ key }) => !present.includes(key))) {
    await db
      .insert(configs)
      .values({ key, name: name.zh, value, updatedAt: clock.now() })
      .onConflictDoNothing();
  }
}
