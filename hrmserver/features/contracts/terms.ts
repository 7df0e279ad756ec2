import { and, eq } from 'drizzle-orm';
import type { Cipher } from '@/hrmserver/platform/cipher';
import type { Db } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { ContractTerms } from '@/lib/contract/contracts';
import { contracts, type Contract } from './tables';

export const CONTRACT = { zh: '合同', en: 'contract' };

export interface Comparison {
  before?: ContractTerms;
  after: ContractTerms;
}

export const sealed = (cipher: Cipher, wage: string): string => wage && cipher.encrypt(wage);

export function termsOf(cipher: Cipher, contract: Contract): ContractTerms {
  const { entityName, deptName, postName, workplace, startDate, probationMonths } = contract;
  return {
    ...{ entityName, deptName, postName, workplace, startDate, probationMonths },
    endDate: contract.endDate ?? '',
    wage: contract.wage && cipher.decrypt(contract.wage),
    probationWage: contract.probationWage && cipher.decrypt(contract.probationWage),
  };
}

/** The earliest first. */
export const findAmendments = (db: Db, id: number): Promise<Contract[]> =>
  db
    .select()
    .from(contracts)
    .where(
      and(eq(contracts.parentId, id), eq(contracts.kind, 'amendment'), eq(contracts.state, 'done')),
    )
    .orderBy(contracts.startDate, contracts.id);

/** With its amendments: those that have taken effect by `day`, or else all. */
export async function findAmended(
  db: Db,
  cipher: Cipher,
  contract: Contract,
  day = '9999',
): Promise<ContractTerms> {
  const latest = (await findAmendments(db, contract.id)).findLast((one) => one.startDate <= day);
  const { deptName, postName, workplace, wage } = termsOf(cipher, latest ?? contract);
  return {
    ...termsOf(cipher, contract),
    ...{ deptName, postName, workplace, wage },
    endDate: contract.lastDay ?? '',
  };
}

export async function findComparison(db: Db, cipher: Cipher, draft: Contract): Promise<Comparison> {
  const parent = draft.parentId && (await requireRow(db, contracts, CONTRACT, draft.parentId));
  return {
    before: parent ? await findAmended(db, cipher, parent) : undefined,
    after: termsOf(cipher, draft),
  };
}
