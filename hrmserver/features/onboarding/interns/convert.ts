import { and, eq, gte, lte, not } from 'drizzle-orm';
import { addStaffTasks } from '@/hrmserver/features/checklists/public';
import { draftContract } from '@/hrmserver/features/contracts/public';
import { changeAccounts } from '@/hrmserver/features/leave/public';
import {
  checkTerms,
  jobOf,
  lockForDeparture,
  lockPerson,
  mayMove,
  MOVES_PAY,
  staffRecords,
  storeChange,
  termsFrom,
} from '@/hrmserver/features/organisation/public';
import { departmentsInScope } from '@/hrmserver/platform/access/data-scope';
import { audit } from '@/hrmserver/platform/audit/audit';
import type { Tx } from '@/hrmserver/platform/database/database';
import { only } from '@/hrmserver/platform/database/queries';
import { departments } from '@/hrmserver/platform/directory/tables';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Job } from '@/hrmserver/platform/jobs';
import { tell } from '@/hrmserver/platform/messages/tell';
import { badValue, forbidden, Refusal, refused } from '@/hrmserver/platform/refusal';
import type { Services } from '@/hrmserver/platform/services';
import { INTERNS_PATH, MANAGE_INTERNS } from '@/lib/contract/interns';
import type { JobTerms } from '@/lib/contract/job-terms';
import { entryActions } from '../audit-actions';
import { sealed, termsOf } from '../entries';
import { conversions, type Conversion } from '../tables';

const NO_INTERN = { zh: '这不是一名在职的实习生', en: 'This is not an intern who is staying on' };

async function requireIntern(tx: Tx, userId: number): Promise<string> {
  const [record] = await tx.select().from(staffRecords).where(eq(staffRecords.userId, userId));
  if (record?.employmentType !== 'intern' || record.leaveDate) throw refused(NO_INTERN);
  return record.hireDate ?? '1900-01-01';
}

async function apply(tx: Tx, actor: Services, conversion: Conversion): Promise<void> {
  const { id, userId, date } = conversion;
  const account = only(
    await tx.select().from(users).where(eq(users.id, userId)).for('no key update'),
  );
  await requireIntern(tx, userId);
  await storeChange(tx, actor, account, jobOf(termsOf(actor, conversion)), { date });
  await tx.update(conversions).set({ isApplied: true }).where(eq(conversions.id, id));
  await changeAccounts(tx, actor, [userId]);
  await addStaffTasks(tx, actor, userId, date);
}

/** The record and the hire date stay: it is the same person in the same spell. */
export async function convert(
  tx: Tx,
  caller: SignedIn,
  userId: number,
  given: JobTerms,
): Promise<{ contractId: number; date: string }> {
  const { user, clock } = caller;
  const terms = termsFrom(user, { ...given, employmentType: 'regular' });
  const date = terms.startDate;
  await lockForDeparture(tx);
  const { account, standing } = await lockPerson(tx, user, 'edit', userId);
  const hireDate = await requireIntern(tx, userId);
  if (
    await tx.$count(
      conversions,
      and(eq(conversions.userId, userId), gte(conversions.date, hireDate)),
    )
  )
    throw refused({ zh: '已经办理过转为员工', en: 'Their conversion is already recorded' });
  if (date <= hireDate) {
    throw badValue('terms.startDate', {
      zh: `应晚于实习开始的 ${hireDate}`,
      en: `Must be after the internship began, on ${hireDate}`,
    });
  }
  await checkTerms(tx, terms);
  if (terms.deptId !== account.deptId) {
    if (!mayMove(user, standing.roles)) throw forbidden(MOVES_PAY);
    const isReached = and(
      eq(departments.id, terms.deptId),
      departmentsInScope(user, MANAGE_INTERNS),
    );
    if ((await tx.$count(departments, isReached)) === 0) {
      throw badValue('terms.deptId', {
        zh: '该部门不在您的数据范围内',
        en: 'That department is outside your data scope',
      });
    }
  }
  const values = { userId, date, terms: sealed(caller, terms), askedBy: user.id };
  const conversion = only(await tx.insert(conversions).values(values).returning());
  if (date <= clock.today()) await apply(tx, caller, conversion);
  await audit(tx, caller, entryActions.convert, {
    target: account.name,
    after: { startDate: date },
  });
  return { contractId: await draftContract(tx, caller, { userId, terms }), date };
}

/** One that can no longer be made is called off, and whoever asked for it hears why. */
export const convertInterns: Job = {
  name: 'convert-interns',
  title: { zh: '实习生转为员工', en: 'Convert interns' },
  cron: '1 * * * *',
  async run(services) {
    const { db, clock } = services;
    const isDue = and(not(conversions.isApplied), lte(conversions.date, clock.today()));
    const due = await db
      .select({ id: conversions.id, askedBy: conversions.askedBy, name: users.name })
      .from(conversions)
      .innerJoin(users, eq(users.id, conversions.userId))
      .where(isDue);
    for (const { id, askedBy, name } of due) {
      const isIt = and(isDue, eq(conversions.id, id));
      try {
        await db.transaction(async (tx) => {
          await lockForDeparture(tx);
          const [conversion] = await tx.select().from(conversions).where(isIt).for('update');
          if (conversion) await apply(tx, services, conversion);
        });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        await db.transaction(async (tx) => {
          await tx.delete(conversions).where(isIt);
          await tell(tx, services, [askedBy], {
            key: `conversion:${id}`,
            type: 'error',
            title: { zh: `${name}未能转为员工`, en: `${name} could not be converted` },
            content: error.text,
            link: INTERNS_PATH,
          });
        });
      }
    }
  },
};
