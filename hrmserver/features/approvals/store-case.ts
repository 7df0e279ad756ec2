import { eq, sql } from 'drizzle-orm';
import { insertMany, reserveIds } from '@/hrmserver/platform/database/bulk';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { rowsOf } from '@/hrmserver/platform/database/queries';
import { hooksOf } from '@/hrmserver/platform/hooks';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { excludeHandOver } from '@/hrmserver/platform/identity/hand-over';
import type { Services } from '@/hrmserver/platform/services';
import { announce } from './announce';
import { openCase, REQUEST, type Case } from './case';
import { stop } from './rules/actions';
import { isUnderWay, type Happening } from './rules/run';
import { copies, events, requests, tasks, type ApprovalEvent } from './tables';

/** Resolves to the people whose turn has just come. */
async function storeTasks(
  tx: Tx,
  { clock }: Services,
  { request, run, stored }: Case,
): Promise<number[]> {
  const called: number[] = [];
  const added: (typeof tasks.$inferInsert)[] = [];
  for (const { id, round, pass, stepKey, seat, place, userId, actorId, status } of run.tasks) {
    const old = stored.find((task) => task.id === id);
    const isCalled = status === 'pending' && old?.status !== 'pending';
    if (isCalled) called.push(userId);
    const changing = {
      place,
      actorId,
      status,
      ...(isCalled && { pendingSince: clock.now(), reminders: 0 }),
    };
    if (!old)
      added.push({ requestId: request.id, round, pass, stepKey, seat, userId, ...changing });
    else if (old.status !== status || old.place !== place)
      await tx.update(tasks).set(changing).where(eq(tasks.id, old.id));
  }
  if (added.length > 0) await tx.insert(tasks).values(added);
  return called;
}

/** A copy goes to each person once, however often its step is passed. */
async function withoutRepeatedCopies(
  tx: Tx,
  requestId: number,
  happened: Happening[],
): Promise<Happening[]> {
  const wanted = happened.flatMap(({ kind, stepKey = '', targetId: userId }) =>
    kind === 'copied' && userId !== undefined ? { userId, stepKey } : [],
  );
  if (wanted.length === 0) return happened;
  const made = await rowsOf<{ user_id: number; step_key: string }>(
    tx,
    sql`insert into ${copies} (request_id, user_id, step_key)
      select ${requestId}, * from unnest(${sql.param(wanted.map(({ userId }) => userId))}::int[],
        ${sql.param(wanted.map(({ stepKey }) => stepKey))}::text[])
      on conflict do nothing returning user_id, step_key`,
  );
  const unannounced = new Set(made.map((row) => `${row.user_id} ${row.step_key}`));
  return happened.filter(
    ({ kind, stepKey = '', targetId }) =>
      kind !== 'copied' || targetId === undefined || unannounced.delete(`${targetId} ${stepKey}`),
  );
}

/** In bulk, as a step may copy a role that hundreds hold. */
async function storeEvents(
  tx: Tx,
  { clock }: Services,
  requestId: number,
  happened: Happening[],
): Promise<ApprovalEvent[]> {
  const ids = await reserveIds(tx, 'approval_events', happened.length);
  const createdAt = clock.now();
  const logged = happened.map((one, at) => {
    const { kind, stepKey = '', actorId = null, forId = null, targetId = null, comment = '' } = one;
    return {
      id: ids[at] ?? 0,
      requestId,
      kind,
      stepKey,
      actorId,
      forId,
      targetId,
      comment,
      createdAt,
    };
  });
  await insertMany(tx, events, logged);
  return logged;
}

/** Stores what the rules have changed, with its effect and its notices. */
export async function storeCase(tx: Tx, services: Services, opened: Case): Promise<void> {
  const { request, run, kind } = opened;
  if (run.happened.length === 0) return;
  const { status, round, pass, at, route } = run;
  await tx
    .update(requests)
    .set({ status, round, pass, at, routeKeys: route.map(({ key }) => key) })
    .where(eq(requests.id, request.id));
  const called = await storeTasks(tx, services, opened);
  const happened = await withoutRepeatedCopies(tx, request.id, run.happened);
  const logged = await storeEvents(tx, services, request.id, happened);

  if (kind.key && isUnderWay(request) && !isUnderWay(run)) {
    const ending = {
      requestId: request.id,
      status,
      approver: status === 'approved' ? opened.decider : undefined,
    };
    for (const hooks of hooksOf(services.modules, 'approvalEnded'))
      await hooks[kind.key]?.(tx, services, ending);
  }
  await announce(tx, services, opened, logged, called);
}

/** Every change to a request goes through here, under its row's lock, so that none can race another. */
export async function changeCase(
  tx: Tx,
  services: Services,
  id: number,
  change: (opened: Case) => Promise<void> | void,
): Promise<void> {
  await excludeHandOver(tx);
  const opened = await openCase(tx, services.clock, await lockRow(tx, requests, REQUEST, { id }));
  await change(opened);
  await storeCase(tx, services, opened);
}

/** Puts on a request's timeline, as the caller's comment, what has since become of it. Nobody is told. */
export async function noteOn(
  tx: Tx,
  { user, clock }: SignedIn,
  requestId: number,
  comment: string,
): Promise<void> {
  await tx
    .insert(events)
    .values({ requestId, kind: 'commented', actorId: user.id, comment, createdAt: clock.now() });
}

/** Ends a request that was returned and never sent again, for an area that holds something for it. */
export function cancelReturned(tx: Tx, caller: SignedIn, requestId: number): Promise<void> {
  return changeCase(tx, caller, requestId, ({ run }) => {
    if (run.status === 'returned') stop(run, 'cancelled', { actorId: caller.user.id });
  });
}

/** Ends a request that events have overtaken. One that has ended stays as it is. */
export function cancelOpen(
  tx: Tx,
  services: Services,
  requestId: number,
  by: Pick<Happening, 'actorId' | 'comment'> = {},
): Promise<void> {
  return changeCase(tx, services, requestId, ({ run }) => {
    if (isUnderWay(run)) stop(run, 'cancelled', by);
  });
}
