import { and, eq, inArray, lt, or, sql } from 'drizzle-orm';
import { findMissingYear, findWorkdays } from '@/hrmserver/features/calendar/public';
import { findManagerIds } from '@/hrmserver/features/organisation/public';
import type { Db, Tx } from '@/hrmserver/platform/database/database';
import type { HandOver } from '@/hrmserver/platform/identity/hand-over';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Job } from '@/hrmserver/platform/jobs';
import { tell } from '@/hrmserver/platform/messages/tell';
import type { Services } from '@/hrmserver/platform/services';
import { dayAfter, daysFrom, isWeekend } from '@/lib/common/days';
import { callApprovers } from './announce';
import { numberOf, type Case } from './case';
import { findNames } from './describe-route';
import { idsIn } from './kinds';
import { stop } from './rules/actions';
import { replaceAbsent } from './rules/advance';
import { isUnderWay } from './rules/run';
import { changeCase } from './store-case';
import { delegations, kinds, requests, tasks } from './tables';
import { isActive } from './world';

const REMIND_FROM = '09:00';
const MOST_REMINDERS = 5;

const isOpenTask = sql`${tasks.status} in ('pending', 'waiting')`;

/** Those after that day, up to today. For a year whose days off are unknown, Monday to Friday. */
async function workdaysSince(db: Db, day: string, today: string): Promise<string[]> {
  const first = dayAfter(day, 1);
  if (first > today) return [];
  const isKnown =
    (await findMissingYear(db, Number(first.slice(0, 4)), Number(today.slice(0, 4)))) === undefined;
  return isKnown
    ? findWorkdays(db, first, today)
    : daysFrom(first, today).filter((one) => !isWeekend(one));
}

async function escalate(
  tx: Tx,
  services: Services,
  task: Case['stored'][number],
  waited: number,
): Promise<void> {
  const name = (await findNames(tx, [task.userId]))(task.userId);
  const number = numberOf(task.requestId);
  await tell(tx, services, (await findManagerIds(tx, task.userId)).slice(0, 1), {
    key: `approval-late:${task.id}`,
    type: 'info',
    title: { zh: `${name}有一项审批久未处理`, en: `An approval has long been waiting for ${name}` },
    content: {
      zh: `${number} 已等待 ${waited} 个工作日`,
      en: `${number} has waited ${waited} working days`,
    },
  });
}

async function remind(tx: Tx, services: Services, opened: Case): Promise<void> {
  const { clock } = services;
  const every = opened.run.route[opened.run.at]?.remindDays;
  for (const task of opened.stored) {
    if (!every || task.status !== 'pending' || !task.pendingSince) continue;
    const since = clock.format(task.pendingSince);
    const days = await workdaysSince(tx, since.slice(0, 10), clock.today());
    const reminders = Math.min(Math.floor(days.length / every), MOST_REMINDERS);
    if (reminders <= task.reminders || days.at(-1) !== clock.today()) continue;
    await tx.update(tasks).set({ reminders }).where(eq(tasks.id, task.id));
    const news = {
      zh: `已等待 ${days.length} 个工作日`,
      en: `Waiting for ${days.length} working days`,
    };
    await callApprovers(tx, services, opened, [task.userId], {
      ...news,
      key: `late:${task.id}:${clock.today()}`,
    });
    if (reminders > 1) await escalate(tx, services, task, days.length);
  }
}

export const followUpApprovals: Job = {
  name: 'follow-up-approvals',
  title: { zh: '催办审批', en: 'Follow up approvals' },
  cron: '0 * * * *',
  async run(services) {
    const { db, clock } = services;
    const open = await db
      .select({
        id: tasks.requestId,
        isStuck: sql<boolean>`bool_or(not ${isActive(clock)})`,
        mayBeDue: sql<boolean>`bool_or(${and(lt(tasks.pendingSince, clock.startOf(clock.today())), lt(tasks.reminders, MOST_REMINDERS))})`,
      })
      .from(tasks)
      .innerJoin(users, eq(users.id, tasks.userId))
      .where(isOpenTask)
      .groupBy(tasks.requestId);
    const hour = clock.format(clock.now()).slice(11, 16);
    for (const { id, isStuck, mayBeDue } of open) {
      if (services.stopping.aborted) return;
      if (!isStuck && !(mayBeDue && hour >= REMIND_FROM)) continue;
      await db.transaction((tx) =>
        changeCase(tx, services, id, (opened) =>
          isStuck ? replaceAbsent(opened.run, opened.world) : remind(tx, services, opened),
        ),
      );
    }
  },
};

function endsWith(db: Db, leaverId: number): ReturnType<typeof and> {
  const ending = db.select({ id: kinds.id }).from(kinds).where(eq(kinds.outlivesApplicant, false));
  const isRunning = and(eq(requests.status, 'running'), inArray(requests.kindId, ending));
  return and(eq(requests.applicantId, leaverId), or(isRunning, eq(requests.status, 'returned')));
}

export const approvalHandOver: HandOver = {
  async describe(db, leaverId) {
    const held = await db.$count(tasks, and(eq(tasks.userId, leaverId), isOpenTask));
    const own = await db.$count(requests, endsWith(db, leaverId));
    const naming = (await db.select().from(kinds)).filter(
      (kind) => kind.adminId === leaverId || idsIn(kind.draft, 'people').includes(leaverId),
    );
    const names = naming.map(({ name }) => name).join(', ');
    return [
      held > 0 && {
        zh: `${held} 项待审批转给接手人`,
        en: `Approval tasks that go to the successor: ${held}`,
      },
      own > 0 && {
        zh: `本人 ${own} 个未结束的申请将终止`,
        en: `Their own open requests, which are cancelled: ${own}`,
      },
      names !== '' && {
        zh: `这些审批流程指定了此人，请另行修改：${names}`,
        en: `These approval flows name them, and need changing: ${names}`,
      },
    ].filter((line) => line !== false);
  },

  async run(tx, services, { leaverId, successorId }) {
    await tx
      .delete(delegations)
      .where(or(eq(delegations.userId, leaverId), eq(delegations.delegateId, leaverId)));
    for (const { id } of await tx
      .select({ id: requests.id })
      .from(requests)
      .where(endsWith(tx, leaverId))
      .orderBy(requests.id)) {
      await changeCase(tx, services, id, ({ run }) =>
        isUnderWay(run) ? stop(run, 'cancelled', {}) : undefined,
      );
    }
    for (const { id } of await tx
      .selectDistinct({ id: tasks.requestId })
      .from(tasks)
      .where(and(eq(tasks.userId, leaverId), isOpenTask))) {
      await changeCase(tx, services, id, ({ run, world }) =>
        replaceAbsent(run, world, successorId),
      );
    }
  },
};
