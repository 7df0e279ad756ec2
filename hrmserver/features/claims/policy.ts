import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { mayOpenRequest } from '@/hrmserver/features/approvals/public';
import { peopleInScope, reachesEveryone } from '@/hrmserver/platform/access/data-scope';
import type { Db } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { hasPermission } from '@/lib/common/permissions';
import { PAY_CLAIMS } from '@/lib/contract/claim-payments';
import { REVIEW_CLAIMS } from '@/lib/contract/claims';
import { claims, lines } from './tables';

export const CLAIM = { zh: '报销单', en: 'claim' };
export const INVOICE_FILE = 'claim-line';

/** The claims of the people whom this permission reaches. */
export function claimsInScope(db: Db, user: User, permission: string): SQL {
  if (!hasPermission(user, [permission])) return sql`false`;
  if (reachesEveryone(user, permission)) return sql`true`;
  const people = db.select({ id: users.id }).from(users).where(peopleInScope(user, permission));
  return inArray(claims.userId, people);
}

async function reaches(db: Db, user: User, permission: string, id: number): Promise<boolean> {
  if (!hasPermission(user, [permission])) return false;
  return (await db.$count(claims, and(eq(claims.id, id), claimsInScope(db, user, permission)))) > 0;
}

export const isFinanceOf = (db: Db, user: User, id: number): Promise<boolean> =>
  reaches(db, user, REVIEW_CLAIMS, id);

export async function mayPay(
  db: Db,
  user: User,
  { id, userId }: { id: number; userId: number },
): Promise<boolean> {
  return userId !== user.id && reaches(db, user, PAY_CLAIMS, id);
}

/** For every step that moves money. */
export async function requirePayerOf(db: Db, user: User, ids: number[]): Promise<void> {
  const reached = await db
    .select({ userId: claims.userId })
    .from(claims)
    .where(and(inArray(claims.id, ids), claimsInScope(db, user, PAY_CLAIMS)));
  if (reached.length < new Set(ids).size)
    throw forbidden({
      zh: '单据不存在，或不在您的数据范围内',
      en: 'A claim does not exist, or is outside your data scope',
    });
  if (reached.some(({ userId }) => userId === user.id))
    throw forbidden({
      zh: '其中有您自己的单据，须由别人办理',
      en: 'Someone else must deal with the payment of your own claim',
    });
}

export async function mayReadInvoice(
  db: Db,
  user: User,
  lineId: number,
  services: Services,
): Promise<boolean> {
  const { claimId } = await requireRow(db, lines, CLAIM, lineId);
  return mayOpenRequest(db, services, user, claimId);
}
