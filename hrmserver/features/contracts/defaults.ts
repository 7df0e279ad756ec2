import { and, eq } from 'drizzle-orm';
import { findSealChoices, type SealChoice } from '@/hrmserver/features/seals/public';
import type { Db } from '@/hrmserver/platform/database/database';
import { isCertificate, type ContractKind } from '@/lib/contract/contract-words';
import { templates } from './tables';

/** The most fitting first. A finance or invoice seal never goes on one. */
export async function findSealsFor(db: Db, kind: ContractKind): Promise<SealChoice[]> {
  const order = [
    ...(isCertificate(kind) ? ['hr', 'official'] : ['contract', 'official', 'hr']),
    'other',
  ];
  const rank = (seal: SealChoice): number => order.indexOf(seal.kind) + (seal.entityId ? 0 : 10);
  const fitting = (await findSealChoices(db)).filter((seal) => order.includes(seal.kind));
  return fitting.sort((one, other) => rank(one) - rank(other));
}

export const isSealOf = (seal: SealChoice, entityId: number | null): boolean =>
  seal.entityId === null || seal.entityId === entityId;

/** What a new draft starts with. */
export async function findDefaults(
  db: Db,
  kind: ContractKind,
  entityId: number | null,
): Promise<{ templateId: number | null; sealId: number | null }> {
  const [template] = await db
    .select({ id: templates.id })
    .from(templates)
    .where(and(eq(templates.kind, kind), eq(templates.isOn, true)))
    .orderBy(templates.id)
    .limit(1);
  const seal = (await findSealsFor(db, kind)).find((one) => isSealOf(one, entityId));
  return { templateId: template?.id ?? null, sealId: seal?.id ?? null };
}
