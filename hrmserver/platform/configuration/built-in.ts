import type * as z from 'zod';
import type { Text } from '@/lib/common/locale';
import {
  COMPANY_NAME_KEY,
  CONTRACT_NUMBER_KEY,
  contractNumber,
  PROBATION_DAYS_KEY,
} from '@/lib/contract/configuration';
import { DISK_QUOTA_KEYS } from '@/lib/contract/disk-limits';
import { integer, line } from '@/lib/contract/fields';
import { KEEP_DAYS_KEY } from '@/lib/contract/interview-words';
import { money } from '@/lib/contract/money';
import { PURCHASE_LIMITS, PURCHASE_SETTINGS } from '@/lib/contract/purchase';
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
    key: PURCHASE_SETTINGS.quotesFrom,
    name: { zh: '采购：达到此金额（元）须比价', en: 'Purchase: yuan from which quotes are needed' },
    value: '10000',
    schema: money,
  },
  {
    key: PURCHASE_SETTINGS.quoteCount,
    name: { zh: '采购：比价须有几家报价', en: 'Purchase: how many quotes' },
    value: '3',
    schema: integer(1, PURCHASE_LIMITS.quotes),
  },
  {
    key: PURCHASE_SETTINGS.tolerancePercent,
    name: {
      zh: '采购：实际金额可超出的百分比',
      en: 'Purchase: percent that the cost may run over',
    },
    value: '10',
    schema: integer(0, 100),
  },
  {
    key: PURCHASE_SETTINGS.splitDays,
    name: { zh: '采购：拆单提醒回看的天数', en: 'Purchase: days to look back for a split' },
    value: '30',
    schema: integer(0, 366),
  },
  {
    key: KEEP_DAYS_KEY,
    name: {
      zh: '招聘：未录用和已放弃的候选人保留天数',
      en: 'Recruiting: days to keep rejected and withdrawn candidates',
    },
    value: '180',
    schema: integer(1, 3650),
  },
  {
    key: PROBATION_DAYS_KEY,
    name: {
      zh: '转正评估：提前多少天开始',
      en: 'Probation: days before its end that the review opens',
    },
    value: '21',
    schema: integer(1, 90),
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
