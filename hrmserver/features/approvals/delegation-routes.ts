import { and, eq, gte, or, sql } from 'drizzle-orm';
import { audit } from '@/hrmserver/platform/audit/audit';
import { editActions } from '@/hrmserver/platform/audit/edit-actions';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { oneAtATime } from '@/hrmserver/platform/database/one-at-a-time';
import { only } from '@/hrmserver/platform/database/queries';
import { publish } from '@/hrmserver/platform/events';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { countTry } from '@/hrmserver/platform/identity/throttle';
import { tell } from '@/hrmserver/platform/messages/tell';
import { badValue, forbidden } from '@/hrmserver/platform/refusal';
import { dayAfter } from '@/lib/common/days';
import {
  CENTRE_PATH,
  createDelegation,
  deleteDelegation,
  listDelegations,
} from '@/lib/contract/approvals';
import { approvalsChanged } from './announce';
import { overlaps } from './delegation';
import { delegations } from './tables';
import { isActive } from './world';

const WHAT = { zh: '审批委托', en: 'delegation' };
const LONGEST_DAYS = 366;
const DELEGATIONS_AN_HOUR = 30;

const { add, remove } = editActions('approvalDelegation', { ...WHAT, en: 'a delegation' }, {});
export const delegationActions = [add, remove];

export const delegationRoutes: Route[] = [
  handle(listDelegations, async ({ db, clock, user }) => {
    const isGiven = eq(delegations.userId, user.id);
    const other = sql`case when ${isGiven} then ${delegations.delegateId} else ${delegations.userId} end`;
    const rows = await db
      .select({ row: delegations, name: users.name })
      .from(delegations)
      .innerJoin(users, eq(users.id, other))
      .where(
        and(
          or(isGiven, eq(delegations.delegateId, user.id)),
          gte(delegations.endDate, clock.today()),
        ),
      )
      .orderBy(delegations.startDate);
    return {
      list: rows.map(({ row, name }) => ({ ...row, name, isGiven: row.userId === user.id })),
    };
  }),

  handle(createDelegation, async (caller) => {
    const { db, clock, user, input } = caller;
    const { delegateId, endDate } = input;
    // The record must not claim days on which it was not in force.
    const startDate = input.startDate < clock.today() ? clock.today() : input.startDate;
    if (endDate < startDate || endDate > dayAfter(clock.today(), LONGEST_DAYS)) {
      throw badValue('endDate', {
        zh: '结束日期不能早于开始日期或今天，也不能晚于一年后',
        en: 'The last day must be from the first day and today, up to a year ahead',
      });
    }
    const [delegate] = await db
      .select()
      .from(users)
      .where(and(eq(users.id, delegateId), isActive(clock)));
    if (!delegate || delegateId === user.id)
      throw badValue('delegateId', {
        zh: '请选择另一位在职同事',
        en: 'Choose another member of staff',
      });
    await countTry(caller, {
      key: `approval-delegate:${user.id}`,
      tries: DELEGATIONS_AN_HOUR,
      minutes: 60,
    });

    return db.transaction(async (tx) => {
      await oneAtATime(tx, 'approval-delegations');
      const meanwhile = await tx
        .select()
        .from(delegations)
        .where(
          and(
            overlaps(startDate, endDate),
            or(eq(delegations.userId, user.id), eq(delegations.userId, delegateId)),
          ),
        );
      if (meanwhile.some(({ userId }) => userId === user.id)) {
        throw badValue('startDate', {
          zh: '这段时间已有委托',
          en: 'You have already delegated some of these days',
        });
      }
      if (meanwhile.length > 0) {
        throw badValue('delegateId', {
          zh: `${delegate.name}在这段时间也把审批委托给了别人`,
          en: `${delegate.name} has delegated some of these days too`,
        });
      }
      const added = only(
        await tx
          .insert(delegations)
          .values({ ...input, startDate, userId: user.id })
          .returning(),
      );
      const period = `${startDate} – ${endDate}`;
      await audit(tx, caller, add, { target: `${delegate.name}, ${period}` });
      await tell(tx, caller, [delegateId], {
        key: `approval-delegation:${added.id}`,
        type: 'info',
        title: {
          zh: `${user.name}委托您代为审批`,
          en: `${user.name} has delegated approvals to you`,
        },
        content: { zh: period, en: period },
        link: CENTRE_PATH,
      });
      await publish(tx, approvalsChanged, [delegateId]);
      return added;
    });
  }),

  handle(deleteDelegation, (caller) =>
    caller.db.transaction(async (tx) => {
      const row = await lockRow(tx, delegations, WHAT, caller.input);
      if (row.userId !== caller.user.id) throw forbidden();
      await tx.delete(delegations).where(eq(delegations.id, row.id));
      await audit(tx, caller, remove, { target: `${row.startDate} – ${row.endDate}` });
      await publish(tx, approvalsChanged, [row.delegateId]);
    }),
  ),
];
