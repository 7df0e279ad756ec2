import { eq } from 'drizzle-orm';
import { legalEntities, posts } from '@/hrmserver/features/organisation/public';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { Services } from '@/hrmserver/platform/services';
import type { JobTerms } from '@/lib/contract/job-terms';
import { findDefaults } from './defaults';
import { contracts } from './tables';
import { sealed } from './terms';

/** A draft from what was agreed. It refuses nothing: the checks come when HR submits it. */
export async function draftContract(
  tx: Tx,
  { cipher }: Services,
  { userId, terms, linkEmail }: { userId: number; terms: JobTerms; linkEmail?: string },
): Promise<number> {
  const nameIn = async (table: typeof posts | typeof departments, id: number): Promise<string> =>
    (await tx.select({ name: table.name }).from(table).where(eq(table.id, id)))[0]?.name ?? '';
  const { entityId, workplace, startDate } = terms;
  const kind = terms.employmentType === 'intern' ? 'internship' : 'labour';
  const probationMonths = kind === 'labour' ? terms.probationMonths : 0;
  const draft: typeof contracts.$inferInsert = {
    ...{ kind, userId, entityId, workplace, startDate, probationMonths, linkEmail },
    ...(await findDefaults(tx, kind, entityId)),
    state: 'draft',
    entityName: await nameIn(legalEntities, entityId),
    deptName: await nameIn(departments, terms.deptId),
    postName: await nameIn(posts, terms.postId),
    endDate: terms.endDate || null,
    lastDay: terms.endDate || null,
    wage: sealed(cipher, terms.wage),
    probationWage: sealed(cipher, probationMonths > 0 ? terms.probationWage : ''),
  };
  return only(await tx.insert(contracts).values(draft).returning({ id: contracts.id })).id;
}
