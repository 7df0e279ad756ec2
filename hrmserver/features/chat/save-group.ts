import { randomUUID } from 'node:crypto';
import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { audit } from '@/hrmserver/platform/audit/audit';
import { asText, editActions } from '@/hrmserver/platform/audit/edit-actions';
import { lockRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import { whenTaken } from '@/hrmserver/platform/database/taken';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import type { noticeGroupForm, updateNoticeGroup } from '@/lib/contract/chat';
import { storedSecret, storedToken } from './credentials';
import { noticeGroups, UNIQUE_GROUP_NAME, UNIQUE_ROBOT } from './tables';

export const GROUP = { zh: '通知群', en: 'chat group' };

const FOREIGN_KEY_VIOLATION = '23503';

export const groupActions = editActions(
  'noticeGroup',
  { ...GROUP, en: 'a chat group' },
  {
    name: { zh: '群名称', en: 'Name' },
    service: { zh: '平台', en: 'Service' },
    remark: { zh: '备注', en: 'Remark' },
    isOn: { zh: '启用', en: 'On' },
    hasNewToken: { zh: '更换了令牌', en: 'Token replaced' },
    hasNewSecret: { zh: '更换了密钥', en: 'Secret replaced' },
  },
);

function blamingDuplicates<Result>(saving: Promise<Result>): Promise<Result> {
  const sameName = { zh: '已有同名的通知群', en: 'Another group has this name' };
  const sameRobot = { zh: '已有通知群使用该机器人', en: 'Another group has this robot' };
  return saving
    .catch(whenTaken(UNIQUE_GROUP_NAME, 'groupName', sameName))
    .catch(whenTaken(UNIQUE_ROBOT, 'wxToken', sameRobot));
}

export function addGroup(
  caller: SignedIn,
  form: z.output<typeof noticeGroupForm>,
): Promise<{ id: number }> {
  const { db, cipher, clock } = caller;
  const values = {
    name: form.groupName,
    service: form.service,
    handle: randomUUID(),
    ...storedToken(cipher, form.service, form.wxToken),
    secret: storedSecret(cipher, form.service, form.secret),
    remark: form.remark,
    isOn: form.status === '0',
    createdAt: clock.now(),
  };
  return blamingDuplicates(
    db.transaction(async (tx) => {
      await audit(tx, caller, groupActions.add, { target: values.name, after: asText(values) });
      return only(await tx.insert(noticeGroups).values(values).returning({ id: noticeGroups.id }));
    }),
  );
}

export function changeGroup(
  caller: SignedIn,
  form: z.output<typeof updateNoticeGroup.request>,
): Promise<void> {
  const { db, cipher } = caller;
  return blamingDuplicates(
    db.transaction(async (tx) => {
      const old = await lockRow(tx, noticeGroups, GROUP, form);
      const { service = old.service } = form;
      const keepsToken = form.wxToken === '' || form.wxToken === old.handle;
      if (keepsToken && service !== old.service) {
        throw badValue('wxToken', {
          zh: '更换平台后，请填写新机器人的令牌',
          en: "Another service needs its own robot's token",
        });
      }
      const token = keepsToken ? old : storedToken(cipher, service, form.wxToken);
      const isNewRobot = token.tokenDigest !== old.tokenDigest;
      const keepsSecret = !form.secret && !form.clearSecret && service === old.service;
      const values = {
        name: form.groupName,
        service,
        token: token.token,
        tokenDigest: token.tokenDigest,
        secret: keepsSecret ? old.secret : storedSecret(cipher, service, form.secret),
        remark: form.remark,
        isOn: form.status === '0',
        ...(isNewRobot && { recentCalls: [], pausedUntil: null }),
        version: old.version + 1,
      };
      await tx.update(noticeGroups).set(values).where(eq(noticeGroups.id, old.id));
      await audit(tx, caller, groupActions.change, {
        target: values.name,
        before: asText(old),
        after: asText({
          ...values,
          hasNewToken: isNewRobot || null,
          hasNewSecret: values.secret !== old.secret || null,
        }),
      });
    }),
  );
}

export async function removeGroup(caller: SignedIn, id: number): Promise<void> {
  try {
    await caller.db.transaction(async (tx) => {
      const old = await lockRow(tx, noticeGroups, GROUP, { id });
      await tx.delete(noticeGroups).where(eq(noticeGroups.id, id));
      await audit(tx, caller, groupActions.remove, { target: old.name, before: asText(old) });
    });
  } catch (error) {
    if ((error as { cause?: { code?: string } }).cause?.code !== FOREIGN_KEY_VIOLATION) throw error;
    throw refused({
      zh: '仍有祝福发往该群。请先将它从这些祝福中移除，或改为停用',
      en: 'Greetings still go to this group. Take it out of them first, or turn it off',
    });
  }
}
