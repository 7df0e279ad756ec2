import { and, eq, inArray, ne } from 'drizzle-orm';
import type { Cipher } from '@/hrmserver/platform/cipher';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { lastDayOf } from '@/lib/common/contract-term';
import { contracts } from './tables';

interface AgreedWage {
  userId: number;
  fromDate: string;
  /** Of the contract that it is or amends. */
  lastDay: string | null;
  wage: string;
  probationWage: string;
  probationUntil: string;
  isDaily: boolean;
}

/** What these people's signed contracts and amendments say of wages, earliest first. */
export async function findAgreedWages(
  db: Db,
  cipher: Cipher,
  ids: number[],
): Promise<AgreedWage[]> {
  const { id, userId, kind, parentId, startDate, lastDay, probationMonths, wage, probationWage } =
    contracts;
  const rows = await db
    .select({
      id,
      userId,
      kind,
      parentId,
      startDate,
      lastDay,
      probationMonths,
      wage,
      probationWage,
    })
    .from(contracts)
    .where(
      and(
        amongIds(userId, ids),
        eq(contracts.state, 'done'),
        inArray(kind, ['labour', 'internship', 'amendment']),
        ne(wage, ''),
      ),
    )
    .orderBy(startDate, id);
  const byId = new Map(rows.map((row) => [row.id, row]));
  return rows.flatMap((row) => {
    const term = (row.kind === 'amendment' && byId.get(row.parentId ?? 0)) || row;
    // One that was ended before it began.
    if (term.lastDay && term.lastDay < row.startDate) return [];
    const hasProbation = term.probationMonths > 0 && term.probationWage !== '';
    return {
      userId: row.userId,
      fromDate: row.startDate,
      lastDay: term.lastDay,
      wage: cipher.decrypt(row.wage),
      probationWage: hasProbation ? cipher.decrypt(term.probationWage) : '',
      probationUntil: hasProbation ? lastDayOf(term.startDate, term.probationMonths) : '',
      isDaily: term.kind === 'internship',
    };
  });
}
