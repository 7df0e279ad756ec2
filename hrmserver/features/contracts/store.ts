import { and, eq, sql } from 'drizzle-orm';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import { only } from '@/hrmserver/platform/database/queries';
import type { Caller } from '@/hrmserver/platform/http/route';
import { excludeHandOver } from '@/hrmserver/platform/identity/hand-over';
import { refused, type Refusal } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { discardFiles } from '@/hrmserver/platform/storage/discard';
import { files } from '@/hrmserver/platform/storage/tables';
import type { Text } from '@/lib/common/locale';
import {
  CONTRACT_EVENT_NAMES,
  CONTRACT_KIND_NAMES,
  type ContractEventKind,
} from '@/lib/contract/contract-words';
import { contracts, events, type Contract } from './tables';
import { CONTRACT } from './terms';

export const DOCUMENT_FILE = 'contract-document';
export const SCAN_FILE = 'contract-scan';

const action = (name: string, zh: string, en: string): AuditAction => ({
  name: `contract.${name}`,
  label: { zh, en },
  fields: { step: { zh: '环节', en: 'Step' } },
});

export const contractActions = {
  save: action('save', '保存合同草稿', 'Saved a draft contract'),
  move: action('move', '办理合同', 'Handled a contract'),
  remove: action('delete', '删除合同', 'Deleted a contract'),
  scans: action('scans', '修改合同扫描件', "Changed a contract's scans"),
  import: action('import', '导入合同', 'Imported contracts'),
};

export function titleOf({ kind, number }: Pick<Contract, 'kind' | 'number'>): Text {
  const { zh, en } = CONTRACT_KIND_NAMES[kind];
  return number ? { zh: `${zh} ${number}`, en: `${en} ${number}` } : { zh, en };
}

export const targetOf = (contract: Contract): string => `${titleOf(contract).zh} (#${contract.id})`;

export const notNow = (): Refusal =>
  refused({
    zh: '这份文件当前的状态不能这样办理，请刷新后再看',
    en: 'That cannot be done in its present state; refresh to see it',
  });

/** Overlaps and numbers span rows, so changes take turns. A request's row is locked before this. */
export async function lockContracts(tx: Tx): Promise<void> {
  await excludeHandOver(tx);
  await oneAtATime(tx, 'contracts');
}

export async function lockContract(
  tx: Tx,
  which: { id: number; version?: number },
): Promise<Contract> {
  await lockContracts(tx);
  return lockRow(tx, contracts, CONTRACT, which);
}

export async function update(tx: Tx, id: number, change: Partial<Contract>): Promise<Contract> {
  const version = sql`${contracts.version} + 1`;
  return only(
    await tx
      .update(contracts)
      .set({ ...change, version })
      .where(eq(contracts.id, id))
      .returning(),
  );
}

export type Actor = Services & Partial<Pick<Caller, 'user' | 'address' | 'userAgent'>>;

/** Goes on the contract's record, and without its detail in the audit log. */
export async function note(
  tx: Tx,
  actor: Actor,
  contract: Contract,
  kind: ContractEventKind,
  { detail = '', actorName = actor.user?.name ?? '' } = {},
): Promise<void> {
  await tx
    .insert(events)
    .values({ contractId: contract.id, kind, actorName, detail, at: actor.clock.now() });
  if (!actor.user) return;
  await audit(tx, { address: '', ...actor }, contractActions.move, {
    target: targetOf(contract),
    after: { step: CONTRACT_EVENT_NAMES[kind].zh },
  });
}

export async function discardOwn(tx: Tx, kind: string, id: number): Promise<void> {
  await discardFiles(tx, and(eq(files.ownerKind, kind), eq(files.ownerId, id)));
}
