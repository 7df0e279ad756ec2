import { and, eq } from 'drizzle-orm';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { Refusal } from '@/hrmserver/platform/refusal';
import { Errno } from '@/lib/contract/errno';
import { EDIT_SALARIES } from '@/lib/contract/pay-words';
import { payActions } from '../audit-actions';

/** Every change to people's pay files takes this, so that an import can't cross one. */
export const lockFiles = (tx: Tx): Promise<void> => oneAtATime(tx, 'pay-files');

export const labelOf = ({ name, staffNo }: Record<'name' | 'staffNo', string>): string =>
  `${name} ${staffNo}`.trim();

/** Resolves to how the audit log names them. */
export async function requireReached(
  db: Db,
  user: User,
  permission: string,
  id: number,
): Promise<string> {
  const [person] = await db
    .select({ name: users.name, staffNo: users.staffNo })
    .from(users)
    .where(and(eq(users.id, id), peopleInScope(user, permission)));
  if (person) return labelOf(person);
  throw new Refusal(Errno.notFound, {
    zh: '该员工不存在，或不在您的数据范围内',
    en: 'That person does not exist, or is outside your data scope',
  });
}

export function changeFileOf<Result>(
  caller: SignedIn,
  userId: number,
  change: (tx: Tx) => PromiseLike<Result>,
): Promise<Result> {
  return caller.db.transaction(async (tx) => {
    const target = await requireReached(tx, caller.user, EDIT_SALARIES, userId);
    await lockFiles(tx);
    const result = await change(tx);
    await audit(tx, caller, payActions.changeFile, { target });
    return result;
  });
}
