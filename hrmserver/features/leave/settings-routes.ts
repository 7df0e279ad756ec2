import { and, eq, gte } from 'drizzle-orm';
import type * as z from 'zod';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { asText } from '@/hrmserver/platform/audit/edit-actions';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import {
  createLeaveType,
  getLeavePolicy,
  listLeaveTypes,
  setLeavePolicy,
  updateLeaveType,
  type leaveTypeForm,
} from '@/lib/contract/leave-settings';
import { findPolicy, lockLeave } from './accounts';
import { LEAVE_TYPE } from './ask';
import { leaveGrants, leaveTypes, policies } from './tables';

const typeSaved: AuditAction = {
  name: 'leave.type',
  label: { zh: '保存假别', en: 'Saved a type of leave' },
  fields: {
    name: { zh: '名称', en: 'Name' },
    counts: { zh: '计算方式', en: 'Counts' },
    pay: { zh: '计薪', en: 'Pay' },
    mostDays: { zh: '单次上限', en: 'Most days' },
    needsProof: { zh: '须附证明', en: 'Needs proof' },
    isOn: { zh: '启用', en: 'On' },
  },
};
const policySaved: AuditAction = {
  name: 'leave.policy',
  label: { zh: '修改假期规则', en: 'Changed the leave policy' },
  fields: {
    extraDays: { zh: '公司福利年假', en: 'Company days' },
    carryDays: { zh: '结转上限', en: 'Most carried over' },
    carryUntil: { zh: '结转有效期', en: 'Carried until' },
    childcareDays: { zh: '育儿假天数', en: 'Childcare days' },
    childcareAge: { zh: '子女年龄上限', en: 'Until age' },
    isStacked: { zh: '按子女累加', en: 'For each child' },
  },
};
export const settingsActions = [typeSaved, policySaved];

const POLICY = { zh: '假期规则', en: 'leave policy' };

const rowOf = ({
  status,
  ...form
}: z.output<typeof leaveTypeForm>): typeof leaveTypes.$inferInsert => ({
  ...form,
  isOn: status === '0',
});

export const settingsRoutes: Route[] = [
  handle(listLeaveTypes, async ({ db }) => {
    const all = await db.select().from(leaveTypes).orderBy(leaveTypes.sort, leaveTypes.id);
    return {
      list: all.map((type) => ({
        ...type,
        pool: type.pool ?? undefined,
        status: type.isOn ? ('0' as const) : ('1' as const),
      })),
    };
  }),

  handle(createLeaveType, (caller) =>
    caller.db.transaction(async (tx) => {
      const made = only(await tx.insert(leaveTypes).values(rowOf(caller.input)).returning());
      await audit(tx, caller, typeSaved, { target: made.name, after: asText(made) });
      return { id: made.id };
    }),
  ),

  handle(updateLeaveType, (caller) =>
    caller.db.transaction(async (tx) => {
      const { id, version, ...form } = caller.input;
      await lockLeave(tx);
      const old = await lockRow(tx, leaveTypes, LEAVE_TYPE, { id, version });
      const row = { ...rowOf(form), version: version + 1 };
      await tx.update(leaveTypes).set(row).where(eq(leaveTypes.id, id));
      await audit(tx, caller, typeSaved, {
        target: old.name,
        before: asText(old),
        after: asText(row),
      });
    }),
  ),

  handle(getLeavePolicy, ({ db }) => findPolicy(db)),

  handle(setLeavePolicy, (caller) =>
    caller.db.transaction(async (tx) => {
      const { input, clock } = caller;
      await lockLeave(tx);
      const old = await lockRow(tx, policies, POLICY, {
        id: (await findPolicy(tx)).id,
        version: input.version,
      });
      await tx.update(policies).set({ ...input, version: old.version + 1 });
      const today = clock.today();
      const isRunning = and(eq(leaveGrants.source, 'carry'), gte(leaveGrants.validTo, today));
      const validTo = `${today.slice(0, 4)}-${input.carryUntil}`;
      if (validTo >= today) await tx.update(leaveGrants).set({ validTo }).where(isRunning);
      await audit(tx, caller, policySaved, {
        target: POLICY.zh,
        before: asText(old),
        after: asText(input),
      });
    }),
  ),
];
