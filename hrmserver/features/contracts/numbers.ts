import { eq, sql } from 'drizzle-orm';
import { configsChanged } from '@/hrmserver/platform/configuration/cache';
import { configs } from '@/hrmserver/platform/configuration/tables';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { publish } from '@/hrmserver/platform/events';
import type { Services } from '@/hrmserver/platform/services';
import { numberAfter } from '@/lib/common/number-after';
import { CONTRACT_NUMBER_KEY } from '@/lib/contract/configuration';
import { isCertificate, type ContractKind } from '@/lib/contract/contract-words';
import { contracts } from './tables';

async function firstFreeFrom(tx: Tx, wanted: string): Promise<string> {
  const rows = await tx
    .select({ number: contracts.number })
    .from(contracts)
    .where(sql`starts_with(${contracts.number}, ${wanted.replace(/\d+$/, '')})`);
  const taken = new Set(rows.map(({ number }) => number));
  let number = wanted;
  while (taken.has(number)) number = numberAfter(number);
  return number;
}

/** Under `lockContracts`. Numbers in use are passed over, so the setting can be turned back safely. */
export async function takeNumber(tx: Tx, { clock }: Services, kind: ContractKind): Promise<string> {
  if (isCertificate(kind)) return firstFreeFrom(tx, `ZM-${clock.today().slice(0, 4)}-0001`);
  const isIt = eq(configs.key, CONTRACT_NUMBER_KEY);
  const { value, version } = only(await tx.select().from(configs).where(isIt).for('update'));
  const number = await firstFreeFrom(tx, value);
  await tx
    .update(configs)
    .set({ value: numberAfter(number), version: version + 1, updatedAt: clock.now() })
    .where(isIt);
  await publish(tx, configsChanged, [0]);
  return number;
}
