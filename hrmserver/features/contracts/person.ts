import { eq } from 'drizzle-orm';
import { legalEntities, posts, staffRecords } from '@/hrmserver/features/organisation/public';
import type { Db } from '@/hrmserver/platform/database/database';
import { departments } from '@/hrmserver/platform/directory/tables';
import { users } from '@/hrmserver/platform/identity/tables';
import { notFound } from '@/hrmserver/platform/refusal';

export interface Person {
  id: number;
  name: string;
  /** Their own address if there is one: a new hire or a leaver cannot read the company's. */
  email: string;
  hasLeft: boolean;
  isContractor: boolean;
  deptName: string;
  postName: string;
  entityId: number | null;
  entityName: string;
  workplace: string;
  hireDate: string;
  leaveDate: string;
  /** Encrypted. */
  idNumber: string;
  mobile: string;
  address: string;
}

export async function findPerson(db: Db, id: number): Promise<Person> {
  const [found] = await db
    .select({
      account: { name: users.name, email: users.email },
      record: staffRecords,
      deptName: departments.name,
      postName: posts.name,
      entityName: legalEntities.name,
    })
    .from(users)
    .leftJoin(staffRecords, eq(staffRecords.userId, users.id))
    .leftJoin(departments, eq(departments.id, users.deptId))
    .leftJoin(posts, eq(posts.id, staffRecords.postId))
    .leftJoin(legalEntities, eq(legalEntities.id, staffRecords.entityId))
    .where(eq(users.id, id));
  if (!found) throw notFound({ zh: '员工', en: 'person' });
  const { account, record } = found;
  return {
    id,
    name: account.name,
    email: record?.personalEmail || account.email || '',
    hasLeft: record?.isHandedOver ?? false,
    isContractor: record?.employmentType === 'contractor',
    deptName: found.deptName ?? '',
    postName: found.postName ?? '',
    entityId: record?.entityId ?? null,
    entityName: found.entityName ?? '',
    workplace: record?.workplace ?? '',
    hireDate: record?.hireDate ?? '',
    leaveDate: record?.leaveDate ?? '',
    idNumber: record?.idNumber ?? '',
    mobile: record?.mobile ?? '',
    address: record?.address ?? '',
  };
}
