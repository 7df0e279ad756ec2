import { and, count, desc, eq, or, sql, type SQL } from 'drizzle-orm';
import { findKindId, requests } from '@/hrmserver/features/approvals/public';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { contains, mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden } from '@/hrmserver/platform/refusal';
import {
  getAccessOptions,
  listGrants,
  MANAGE_GRANTS,
  requestAccess,
  revokeGrant,
} from '@/lib/contract/access-requests';
import { ACCESS, askForAccess } from './ask';
import { endGrants } from './grants';
import { findOptions, targetOf } from './options';
import { grants } from './tables';

const isHolder = eq(users.id, grants.userId);
const isSeenBy = (user: User): SQL | undefined =>
  or(eq(grants.userId, user.id), peopleInScope(user, MANAGE_GRANTS));

export const accessRoutes: Route[] = [
  handle(getAccessOptions, async (caller) => {
    const { db, user, locale, input } = caller;
    const [from] = await db
      .select({ grant: grants, status: requests.status })
      .from(grants)
      .innerJoin(requests, eq(requests.id, grants.id))
      .where(and(eq(grants.id, input.fromId ?? 0), eq(grants.userId, user.id)));
    return {
      kindId: await findKindId(db, ACCESS),
      list: (await findOptions(caller)).map((option) => ({
        target: targetOf(option),
        name: option.name[locale],
        value: option.name.zh,
        adds: option.adds[locale],
      })),
      from: from && {
        ...from.grant,
        target: targetOf(from.grant),
        isReturned: from.status === 'returned',
      },
    };
  }),

  handle(requestAccess, async (caller) => ({ id: await askForAccess(caller, caller.input) })),

  handle(listGrants, async ({ db, user, locale, input }) => {
    const where = and(
      isSeenBy(user),
      input.state && eq(grants.state, input.state),
      contains(
        input.keyword,
        users.name,
        sql`${grants.name} ->> 'zh'`,
        sql`${grants.name} ->> 'en'`,
      ),
    );
    const rows = db
      .select({ grant: grants, userName: users.name })
      .from(grants)
      .innerJoin(users, isHolder)
      .where(where)
      .orderBy(desc(grants.id));
    const total = db
      .select({ total: count() })
      .from(grants)
      .innerJoin(users, isHolder)
      .where(where)
      .then((counted) => only(counted).total);
    return mapPage(await readPage(rows, total, input), ({ grant, userName }) => ({
      ...grant,
      userName,
      name: grant.name[locale],
    }));
  }),

  handle(revokeGrant, async (caller) => {
    const isIt = eq(grants.id, caller.input.id);
    const [found] = await caller.db
      .select({ id: grants.id })
      .from(grants)
      .innerJoin(users, isHolder)
      .where(and(isIt, isSeenBy(caller.user)));
    if (!found) throw forbidden();
    await caller.db.transaction((tx) => endGrants(tx, caller, isIt, 'revoked'));
  }),
];
