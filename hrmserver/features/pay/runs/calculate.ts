import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, eq, ne, or } from 'drizzle-orm';
import { audit } from '@/hrmserver/platform/audit/audit';
import { insertMany } from '@/hrmserver/platform/database/bulk';
import type { Tx } from '@/hrmserver/platform/database/database';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { runImport } from '@/hrmserver/platform/imports/run';
import { refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { payActions } from '../audit-actions';
import type { Slip } from '../rules/facts';
import { payPerson } from '../rules/pay-person';
import { Tally, type Report, type RunTotals } from '../rules/report';
import { seal } from '../sealed';
import { RUN, runs, slips, type Run } from '../tables';
import { findGround, findPeople } from './gather';
import { lockToEdit, nameOfRun, prepare } from './policy';
import { hasEntryIn, hasSlipIn, isOnRoster } from './roster';

/** People are read and stored this many at a time, and other calls are served between every few. */
const [BATCH, BETWEEN_TURNS] = [250, 10];

export interface Result {
  totals: RunTotals;
  report: Report;
}

type OnBatch = (made: (Slip & { userId: number })[], done: number, total: number) => Promise<void>;

/** Works a whole run out from today's records. It stores nothing itself. */
export async function workThrough(
  services: Services,
  run: Run,
  onBatch?: OnBatch,
): Promise<Result> {
  const { db } = services;
  const ground = await findGround(db, run);
  // Last month's people too: one who has gone since may have been paid too much or too little.
  const { lastRun } = ground;
  const wasOwed = lastRun && or(isOnRoster({ ...run, month: lastRun.month }), hasSlipIn(lastRun));
  const roster = await db
    .select({ id: users.id })
    .from(users)
    .where(run.kind === 'regular' ? or(isOnRoster(run), wasOwed) : hasEntryIn(run))
    .orderBy(users.id);
  const [tally, digest] = [new Tally(ground), createHash('sha256')];
  for (let from = 0; from < roster.length; from += BATCH) {
    const ids = roster.slice(from, from + BATCH).map(({ id }) => id);
    const made: Parameters<OnBatch>[0] = [];
    for (const [at, person] of (await findPeople(services, ground, ids)).entries()) {
      if (at % BETWEEN_TURNS === 0) await nextTurn();
      const outcome = payPerson(ground, person);
      tally.add(person, outcome);
      if (!outcome.slip) continue;
      const { figures, lines, costs } = outcome.slip;
      digest.update(
        JSON.stringify([person.id, figures, costs, lines.map(({ key, amount }) => [key, amount])]),
      );
      made.push({ ...outcome.slip, userId: person.id });
    }
    await onBatch?.(made, from + ids.length, roster.length);
  }
  return { totals: tally.totals, report: tally.report(digest.digest('hex')) };
}

export const dropOtherPasses = (tx: Tx, { id }: Run, pass: number): PromiseLike<unknown> =>
  tx.delete(slips).where(and(eq(slips.runId, id), ne(slips.pass, pass)));

/**
 * Slips are staged under a pass of their own, which nothing reads, and one short transaction then makes
 * it the run's. So however this ends, the run has all of the new slips or none.
 */
export async function calculate(caller: SignedIn, id: number, runKey?: string): Promise<RunTotals> {
  const { db, cipher } = caller;
  const run = await db.transaction(async (tx) => {
    const locked = await lockToEdit(tx, caller, { id });
    await tx
      .update(runs)
      .set({ lastPass: locked.lastPass + 1 })
      .where(eq(runs.id, id));
    await dropOtherPasses(tx, locked, locked.pass);
    return locked;
  });
  const pass = run.lastPass + 1;
  const whileUnchanged = (work: (tx: Tx) => Promise<unknown>): Promise<unknown> =>
    db.transaction(async (tx) => {
      const { version, lastPass } = await lockRow(tx, runs, RUN, { id });
      if (version === run.version && lastPass === pass) return work(tx);
      throw refused({
        zh: '计算期间批次被修改或重新计算，本次结果未保存',
        en: 'The run was changed or calculated again meanwhile, so this result was not saved',
      });
    });

  return runImport(caller, runKey, async (progress) => {
    // One batch is being stored while the next is worked out.
    let storing: Promise<unknown> = Promise.resolve();
    const { totals, report } = await workThrough(caller, run, async (made, done, total) => {
      const rows: (typeof slips.$inferInsert)[] = [];
      for (const [at, { userId, figures, lines }] of made.entries()) {
        if (at % BETWEEN_TURNS === 0) await nextTurn();
        rows.push({
          runId: id,
          pass,
          userId,
          figures: seal(cipher, figures),
          lines: seal(cipher, lines),
        });
      }
      await storing;
      await progress('checking', done, total);
      storing = whileUnchanged((tx) => insertMany(tx, slips, rows));
      storing.catch(() => undefined);
    });
    await storing;
    await whileUnchanged(async (tx) => {
      const sealed = { totals: seal(cipher, totals), report: seal(cipher, report) };
      await prepare(tx, caller, run, { ...sealed, pass, state: 'calculated' });
      await dropOtherPasses(tx, run, pass);
      await audit(tx, caller, payActions.calculate, { target: nameOfRun(run) });
    });
    return totals;
  });
}
