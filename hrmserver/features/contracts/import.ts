/** Contracts that were signed before, or elsewhere. They need no approval, and keep their own numbers. */
import { count, eq, sql } from 'drizzle-orm';
import { legalEntities, posts, staffRecords } from '@/hrmserver/features/organisation/public';
import { peopleInScope } from '@/hrmserver/platform/access/data-scope';
import { audit } from '@/hrmserver/platform/audit/audit';
import { insertMany, reserveIds } from '@/hrmserver/platform/database/bulk';
import type { Db } from '@/hrmserver/platform/database/database';
import { departments } from '@/hrmserver/platform/directory/tables';
import { handle, type SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { refuseErrors, wordRemarks } from '@/hrmserver/platform/imports/remarks';
import { inSteps, runImport } from '@/hrmserver/platform/imports/run';
import { refused } from '@/hrmserver/platform/refusal';
import { readSheet } from '@/hrmserver/platform/sheets/read-sheet';
import { onlyUpload } from '@/hrmserver/platform/storage/files';
import { EDIT_CONTRACTS, importContracts } from '@/lib/contract/contracts';
import { WAGES } from '@/lib/contract/job-terms';
import { IMPORT_COLUMNS } from './import-columns';
import { ImportPlan, type Known } from './import-plan';
import { holdsDays } from './review';
import { contractActions, lockContracts } from './store';
import { contracts, events } from './tables';
import { sealed } from './terms';

/** Differs after any change to the contracts. */
async function stampOf(db: Db): Promise<string> {
  const sum = sql`sum(${contracts.id}::bigint * ${contracts.version})::text`;
  return JSON.stringify(
    await db.select({ sum, numbered: count(contracts.number) }).from(contracts),
  );
}

async function findKnown({ db, user }: SignedIn): Promise<Known> {
  const { id, name, loginName, staffNo } = users;
  const { entityId, workplace, leaveDate, isHandedOver } = staffRecords;
  const { userId, kind, number, startDate, endDate, lastDay } = contracts;
  return {
    people: await db
      .select({
        ...{ id, name, loginName, staffNo, entityId, workplace, leaveDate, isHandedOver },
        deptName: departments.name,
        postName: posts.name,
        seesWages: sql<boolean | null>`${peopleInScope(user, WAGES)}`,
      })
      .from(users)
      .leftJoin(staffRecords, eq(staffRecords.userId, id))
      .leftJoin(departments, eq(departments.id, users.deptId))
      .leftJoin(posts, eq(posts.id, staffRecords.postId))
      .where(peopleInScope(user, EDIT_CONTRACTS)),
    entities: await db.select().from(legalEntities),
    held: await db
      .select({ userId, kind, number, startDate, endDate, lastDay })
      .from(contracts)
      .where(holdsDays),
    numbers: (await db.select({ number }).from(contracts)).map((row) => row.number),
  };
}

async function save(caller: SignedIn, { added }: ImportPlan, stamp: string): Promise<void> {
  const { cipher, clock, user } = caller;
  const rows = added.map(({ contract }) => ({ ...contract, wage: sealed(cipher, contract.wage) }));
  await caller.db.transaction(async (tx) => {
    await lockContracts(tx);
    if ((await stampOf(tx)) !== stamp)
      throw refused({
        zh: '导入期间有人修改了合同，没有保存任何内容，请再导入一次',
        en: 'Contracts were changed meanwhile, so nothing was saved; import the file again',
      });
    const ids = await reserveIds(tx, 'contracts', rows.length);
    await insertMany(
      tx,
      contracts,
      rows.map((row, at) => ({ ...row, id: ids[at], state: 'done' as const, isImported: true })),
    );
    const event = { kind: 'imported' as const, actorName: user.name, at: clock.now() };
    await insertMany(
      tx,
      events,
      ids.map((contractId) => ({ ...event, contractId })),
    );
    await audit(tx, caller, contractActions.import, { target: `× ${rows.length}` });
  });
}

export const importRoute = handle(importContracts, (caller) => {
  const { db, input, uploads, locale } = caller;
  return runImport(caller, input.runKey, async (report) => {
    const sheet = await readSheet(onlyUpload(uploads), IMPORT_COLUMNS);
    const stamp = await stampOf(db);
    const plan = new ImportPlan(sheet, await findKnown(caller));
    await inSteps(
      sheet.rows,
      (done, total) => report('checking', done, total),
      (row) => plan.take(row),
    );
    if (!input.dryRun) {
      refuseErrors(sheet.errors);
      await report('saving', 0, plan.added.length);
      await save(caller, plan, stamp);
    }
    return {
      ...wordRemarks(locale, sheet),
      rows: plan.added
        .slice(0, input.limit)
        .map(({ contract: { kind, number, startDate, endDate }, ...row }) => ({
          ...{ ...row, kind, startDate },
          number: number ?? '',
          endDate: endDate ?? '',
        })),
      added: plan.added.length,
      changed: 0,
      unchanged: plan.unchanged,
      notes: [],
    };
  });
});
