import { eq } from 'drizzle-orm';
import { findAgreedWages } from '@/hrmserver/features/contracts/public';
import {
  findEntityMoves,
  pastEmployments,
  staffRecords,
} from '@/hrmserver/features/organisation/public';
import { findConfirmations } from '@/hrmserver/features/probation/public';
import type { Cipher } from '@/hrmserver/platform/cipher';
import { amongIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { users } from '@/hrmserver/platform/identity/tables';
import { groupBy } from '@/lib/common/group-by';
import type { SalaryTerms } from '@/lib/contract/pay-people';
import type { History } from '../rules/spans';
import { unseal } from '../sealed';
import { assignments, salaries } from '../tables';

export type StoredSalary = typeof salaries.$inferSelect & SalaryTerms;

export interface PayFile extends History {
  id: number;
  name: string;
  staffNo: string;
  deptId: number | null;
  isDisabled: boolean;
  workplace: string;
  /** The two numbers are encrypted. */
  payee: Record<'bankName' | 'account' | 'idType' | 'idNumber', string>;
  salaries: StoredSalary[];
  assignments: (typeof assignments.$inferSelect)[];
}

/** Looks a person's rows up. */
export function byPerson<Row extends { userId: number }>(rows: Row[]): (id: number) => Row[] {
  const groups = groupBy(rows, ({ userId }) => userId);
  return (id) => groups.get(id) ?? [];
}

/** What these people's pay rests on, from every feature that has a say in it. In the order of their ids. */
export async function findPayFiles(db: Db, cipher: Cipher, ids: number[]): Promise<PayFile[]> {
  const { entityId, hireDate, leaveDate, workplace, bankName, bankAccount, idType, idNumber } =
    staffRecords;
  const people = await db
    .select({
      ...{ id: users.id, name: users.name, staffNo: users.staffNo, deptId: users.deptId },
      ...{ entityId, hireDate, leaveDate, workplace, bankName, bankAccount, idType, idNumber },
      status: users.status,
    })
    .from(users)
    .leftJoin(staffRecords, eq(staffRecords.userId, users.id))
    .where(amongIds(users.id, ids))
    .orderBy(users.id);
  const past = byPerson(
    await db
      .select()
      .from(pastEmployments)
      .where(amongIds(pastEmployments.userId, ids))
      .orderBy(pastEmployments.hireDate),
  );
  const assigned = byPerson(
    await db
      .select()
      .from(assignments)
      .where(amongIds(assignments.userId, ids))
      .orderBy(assignments.fromDate),
  );
  const dated = byPerson(
    await db
      .select()
      .from(salaries)
      .where(amongIds(salaries.userId, ids))
      .orderBy(salaries.fromDate),
  );
  const contracts = byPerson(await findAgreedWages(db, cipher, ids));
  const moves = byPerson(await findEntityMoves(db, ids));
  const confirmed = byPerson(await findConfirmations(db, ids));

  return people.map(({ id, name, staffNo, deptId, status, ...record }) => ({
    ...{ id, name, staffNo, deptId, entityId: record.entityId },
    isDisabled: status === 'disabled',
    workplace: record.workplace ?? '',
    payee: {
      bankName: record.bankName ?? '',
      account: record.bankAccount ?? '',
      idType: record.idType ?? '',
      idNumber: record.idNumber ?? '',
    },
    spells: [...past(id), { hireDate: record.hireDate, leaveDate: record.leaveDate }],
    moves: moves(id),
    assignments: assigned(id),
    salaries: dated(id).map((row) => ({ ...row, ...unseal(cipher, row.terms) })),
    contracts: contracts(id),
    confirmations: confirmed(id).map(({ day }) => day),
  }));
}
