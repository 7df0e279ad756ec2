import { readConfig } from '@/hrmserver/platform/configuration/cache';
import type { Services } from '@/hrmserver/platform/services';
import { yuanOf } from '@/lib/common/money';
import { PURCHASE_SETTINGS } from '@/lib/contract/purchase';

export interface PurchaseSettings {
  quotesFrom: string;
  quoteCount: number;
  tolerancePercent: number;
  splitDays: number;
}

/** Not for use inside a transaction. */
export async function readSettings(services: Services): Promise<PurchaseSettings> {
  const read = (name: keyof PurchaseSettings): Promise<string> =>
    readConfig(services, PURCHASE_SETTINGS[name]);
  return {
    quotesFrom: yuanOf(await read('quotesFrom')),
    quoteCount: Number(await read('quoteCount')),
    tolerancePercent: Number(await read('tolerancePercent')),
    splitDays: Number(await read('splitDays')),
  };
}
