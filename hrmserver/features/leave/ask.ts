import { and, between, eq, ne } from 'drizzle-orm';
import type * as z from 'zod';
import { findKindId, labelled, numberOf, submit } from '@/hrmserver/features/approvals/public';
import { findWorkdays } from '@/hrmserver/features/calendar/public';
import type { Db } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, Refusal, refused } from '@/hrmserver/platform/refusal';
import { countDays, dayAfter } from '@/lib/common/days';
import type { Text } from '@/lib/common/locale';
import type { Half, leaveAsked, Period, quoteLeave, requestLeave } from '@/lib/contract/leave';
import { changeAccounts, lockLeave, readAccounts, type OpenAccount } from './accounts';
import { LEAVE, namesOf } from './built-in';
import { dropSlots } from './outcome';
import { personFor } from './policy';
import { giveBack, spareOf, sumOf, validOn } from './rules/account';
import { halfDaysOf, momentOf, wordHalfDay, type HalfDay } from './rules/period';
import { hold, settle } from './rules/settle';
import { leaves, leaveSlots, leaveTypes, type LeaveType } from './tables';

export const LEAVE_TYPE = { zh: '假别', en: 'type of leave' };

const LONGEST_DAYS = 366;

interface Plan extends Period {
  userId: number;
  type: LeaveType;
  slots: (HalfDay & { isCounted: boolean })[];
  days: number;
}

async function planOf(
  db: Db,
  today: string,
  userId: number,
  asked: z.output<typeof leaveAsked>,
): Promise<Plan> {
  const { firstDay, firstHalf, lastDay, lastHalf } = asked;
  const type = await requireRow(db, leaveTypes, LEAVE_TYPE, asked.typeId);
  if (!type.isOn) throw badValue('typeId', { zh: '这个假别已停用', en: 'That type is turned off' });
  if (firstDay < dayAfter(today, -LONGEST_DAYS) || firstDay > dayAfter(today, LONGEST_DAYS))
    throw badValue('firstDay', {
      zh: '应在今天前后一年之内',
      en: 'Must be within a year of today',
    });
  if (countDays(firstDay, lastDay) > LONGEST_DAYS)
    throw badValue('lastDay', {
      zh: `一次最长 ${LONGEST_DAYS} 天`,
      en: `One request spans at most ${LONGEST_DAYS} days`,
    });
  const halfDays = halfDaysOf(asked);
  if (halfDays.length === 0)
    throw badValue('lastDay', { zh: '结束不能早于开始', en: "The end can't be before the start" });
  const workdays =
    type.counts === 'workdays' ? await findWorkdays(db, firstDay, lastDay) : undefined;
  const slots = halfDays.map((one) => ({ ...one, isCounted: workdays?.includes(one.day) ?? true }));
  const days = slots.filter(({ isCounted }) => isCounted).length / 2;
  return { userId, type, slots, days, firstDay, firstHalf, lastDay, lastHalf };
}

async function requireFree(
  db: Db,
  { userId, firstDay, lastDay, slots }: Plan,
  ownId = 0,
): Promise<void> {
  const near = await db
    .select()
    .from(leaveSlots)
    .where(
      and(
        eq(leaveSlots.userId, userId),
        between(leaveSlots.day, firstDay, lastDay),
        ne(leaveSlots.leaveId, ownId),
      ),
    )
    .orderBy(leaveSlots.day, leaveSlots.half);
  const wanted = new Set(slots.map(momentOf));
  const clash = near.find((slot) => wanted.has(momentOf(slot)));
  if (!clash) return;
  throw refused({
    zh: `${wordHalfDay(clash, 'zh')}已有请假（${numberOf(clash.leaveId)}）`,
    en: `${wordHalfDay(clash, 'en')} is already leave (${numberOf(clash.leaveId)})`,
  });
}

function availableFor(account: OpenAccount, { type, firstDay, lastDay }: Plan): number | undefined {
  if (!type.pool) return undefined;
  return Math.max(0, sumOf(validOn(account, type.pool, firstDay, lastDay), spareOf)) / 2;
}

function book(account: OpenAccount, plan: Plan, leaveId: number): void {
  const { type, days, firstDay, lastDay } = plan;
  const { hireDate, leaveDate } = account.person;
  if (firstDay < (hireDate ?? '') || lastDay > (leaveDate ?? lastDay))
    throw refused({
      zh: '请假须在入职之后、离职之前',
      en: 'Leave must fall within the employment',
    });
  if (days === 0)
    throw refused({
      zh: '所选时段都是休息日，无须请假',
      en: 'Those are all days off, which need no leave',
    });
  if (type.mostDays > 0 && days > type.mostDays) {
    throw refused({
      zh: `${type.name}一次最多 ${type.mostDays} 天，所选时段为 ${days} 天`,
      en: `This type allows ${type.mostDays} days at a time, and that is ${days}`,
    });
  }
  const { pool } = type;
  if (!pool) return;
  const slots = plan.slots.map((slot) => ({ ...slot, pool, leaveId, grantKey: null }));
  if (hold(account, slots, account)) return;
  throw refused({
    zh: `${type.name}余额不足：在这些日期有效的余额不够 ${days} 天`,
    en: `The balance that is valid on those dates does not cover ${days} days`,
  });
}

function valuesOf(plan: Plan): ReturnType<typeof labelled> {
  const worded = (day: string, half: Half): Text => ({
    zh: wordHalfDay({ day, half }, 'zh'),
    en: wordHalfDay({ day, half }, 'en'),
  });
  return labelled({
    ...namesOf(plan.type),
    first: worded(plan.firstDay, plan.firstHalf),
    last: worded(plan.lastDay, plan.lastHalf),
  });
}

/** Goes through the same checks as a request, in memory. */
export async function quote(
  caller: SignedIn,
  input: z.output<typeof quoteLeave.request>,
): Promise<z.output<typeof quoteLeave.reply>> {
  const { db, clock, locale } = caller;
  const userId = await personFor(caller, input.userId);
  const plan = await planOf(db, clock.today(), userId, input);
  const account = only(await readAccounts(db, clock.today(), [userId]));
  for (const slot of account.slots)
    if (slot.leaveId === input.id) giveBack(account, slot, 'release');
  settle(account, account);
  const quoted = {
    days: plan.days,
    available: availableFor(account, plan),
    values: { ...valuesOf(plan).values, days: String(plan.days) },
  };
  try {
    await requireFree(db, plan, input.id);
    book(account, plan, input.id ?? 0);
    return quoted;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...quoted, fault: error.text[locale] };
  }
}

export async function askForLeave(
  caller: SignedIn,
  input: z.output<typeof requestLeave.request>,
): Promise<number> {
  const { db, clock, user } = caller;
  const { id, choices, requestKey, reason, files } = input;
  const userId = await personFor(caller, input.userId);
  const shown = await planOf(db, clock.today(), userId, input);
  if (shown.type.needsProof && files.length === 0)
    throw badValue('files', {
      zh: `${shown.type.name}须附证明`,
      en: 'This type of leave needs proof',
    });
  const { labels, values: worded } = valuesOf(shown);
  const values = {
    ...worded,
    days: String(shown.days),
    reason,
    files,
    filedBy: userId === user.id ? '' : user.id,
  };
  const request = {
    id,
    choices,
    requestKey,
    values,
    labels,
    applicantId: userId,
    kindId: await findKindId(db, LEAVE),
  };

  return submit(caller, request, async (tx, leaveId) => {
    await lockLeave(tx);
    // The calendar may have changed before the lock was had.
    const { type, slots, ...plan } = await planOf(tx, clock.today(), userId, input);
    if (id) await dropSlots(tx, caller, { id, userId }, 'release');
    await requireFree(tx, { type, slots, ...plan }, leaveId);
    const row = {
      ...plan,
      typeId: type.id,
      counts: type.counts,
      pay: type.pay,
      state: 'pending' as const,
    };
    await tx
      .insert(leaves)
      .values({ ...row, id: leaveId })
      .onConflictDoUpdate({ target: leaves.id, set: row });
    await tx.insert(leaveSlots).values(slots.map((slot) => ({ ...slot, userId, leaveId })));
    await changeAccounts(tx, caller, [userId], (account) => {
      account.slots = account.slots.filter((slot) => slot.leaveId !== leaveId);
      book(account, { type, slots, ...plan }, leaveId);
    });
  });
}
