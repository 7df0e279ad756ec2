import { eq } from 'drizzle-orm';
import { demoCaller, demoDecision } from '@/hrmserver/features/approvals/public';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { readFact, writeFact } from '@/hrmserver/platform/database/installation';
import { only } from '@/hrmserver/platform/database/queries';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Services } from '@/hrmserver/platform/services';
import { lastDayOf } from '@/lib/common/contract-term';
import { dayAfter, yearsAfter } from '@/lib/common/days';
import { contractForm, getContractForm, submitContract } from '@/lib/contract/contracts';
import { readForm, saveDraft } from './drafts';
import { findPerson } from './person';
import { reminderAt } from './rules';
import { submitDraft } from './submit';
import { contracts } from './tables';
import { sealed } from './terms';

/** Days until their contract ends. */
const ENDING: Record<string, number> = {
  'hua.lixia': 21,
  'liu.yanbo': 45,
  'an.nuanyang': 52,
  'yu.songtao': 5,
};
const WITHOUT = ['xiao.youlan', 'kang.qingbo'];
const YEARS = 3;

/** Terms of three years from the hire date, and an open-ended one after two. */
function termsFrom(hireDate: string, today: string, daysLeft?: number): [string, string | null][] {
  if (daysLeft !== undefined) {
    const last = dayAfter(today, daysLeft);
    const second = yearsAfter(dayAfter(last, 1), -YEARS);
    return second > hireDate
      ? [
          [hireDate, dayAfter(second, -1)],
          [second, last],
        ]
      : [[hireDate, last]];
  }
  const terms: [string, string | null][] = [];
  for (let start = hireDate; terms.length < 3 && start <= dayAfter(today, 90);) {
    const last = lastDayOf(start, YEARS * 12);
    terms.push([start, terms.length < 2 ? last : null]);
    start = dayAfter(last, 1);
  }
  return terms;
}

async function addSigned({ db, clock, cipher }: Services): Promise<void> {
  const staff = await db
    .select({ id: users.id, loginName: users.loginName })
    .from(users)
    .innerJoin(staffRecords, eq(staffRecords.userId, users.id))
    .orderBy(users.id);
  const rows: (typeof contracts.$inferInsert)[] = [];
  for (const { id, loginName } of staff.filter((one) => !WITHOUT.includes(one.loginName))) {
    const { hireDate, leaveDate, hasLeft, entityId, entityName, deptName, postName, workplace } =
      await findPerson(db, id);
    const daysLeft = ENDING[loginName];
    const terms = hireDate
      ? termsFrom(hireDate, hasLeft ? dayAfter(leaveDate, -90) : clock.today(), daysLeft)
      : [];
    for (const [at, [startDate, endDate]] of terms.entries()) {
      const isEndedEarly = hasLeft && leaveDate < (endDate ?? '9999');
      rows.push({
        ...{
          entityId,
          entityName,
          deptName,
          postName,
          workplace,
          startDate,
          endDate,
          isEndedEarly,
        },
        ...{ kind: 'labour', state: 'done', userId: id, isImported: true },
        number: `XH-${startDate.slice(0, 4)}-${String(id).padStart(3, '0')}${at + 1}`,
        lastDay: isEndedEarly ? leaveDate : endDate,
        probationMonths: at === 0 && daysLeft === undefined ? 3 : 0,
        wage: sealed(cipher, `${12_000 + ((id * 7) % 16) * 1000 + at * 2000}.00`),
        remindedAt: reminderAt(daysLeft ?? -1),
      });
    }
  }
  await db.insert(contracts).values(rows);
}

export async function addDemoContracts(services: Services): Promise<undefined> {
  const { db, clock } = services;
  if (await readFact(db, 'demo:contracts')) return;
  await writeFact(db, 'demo:contracts', 'installed');
  await addSigned(services);

  const hr = await demoCaller(services, 'hr', 28);
  const draft = async (
    login: string,
    kind: 'labour' | 'amendment',
    changes: object,
  ): Promise<number> => {
    const { id: userId } = only(await db.select().from(users).where(eq(users.loginName, login)));
    const own = await db
      .select()
      .from(contracts)
      .where(eq(contracts.userId, userId))
      .orderBy(contracts.startDate);
    const { values } = await readForm(
      hr,
      getContractForm.request.parse({ kind, userId, parentId: own.at(-1)?.id }),
    );
    return saveDraft(hr, contractForm.parse({ ...values, ...changes }));
  };
  const submit = (id: number): Promise<number> =>
    submitDraft(hr, submitContract.request.parse({ id }));

  await draft('xiao.youlan', 'labour', { wage: '9000', probationMonths: 2 });
  await submit(
    await draft('hua.lixia', 'labour', { wage: '26000', note: '合同即将到期，部门同意续签' }),
  );
  const change = await draft('staff', 'amendment', {
    startDate: dayAfter(clock.today(), 10),
    postName: '高级后端工程师',
    wage: '24000',
    note: '年度晋级',
  });
  await demoDecision(
    await demoCaller(services, 'manager', 26),
    await submit(change),
    'approve',
    '',
  );
}
