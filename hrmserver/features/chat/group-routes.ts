import { randomUUID } from 'node:crypto';
import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import { audit, type AuditAction } from '@/hrmserver/platform/audit/audit';
import { MINUTE, type Clock } from '@/hrmserver/platform/clock';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { contains, mapPage, readPage } from '@/hrmserver/platform/database/queries';
import { handle, type Route, type SignedIn } from '@/hrmserver/platform/http/route';
import { MAX_EXPORT_ROWS, spreadsheetResponse } from '@/hrmserver/platform/http/spreadsheet';
import { CHAT_SERVICE_NAMES } from '@/lib/common/chat';
import {
  createNoticeGroup,
  deleteNoticeGroup,
  exportNoticeGroups,
  getNoticeGroup,
  pageNoticeGroups,
  testNoticeGroup,
  updateNoticeGroup,
  type noticeGroup,
} from '@/lib/contract/chat';
import type { Page } from '@/lib/contract/fields';
import { tryNow } from './log-routes';
import { addGroup, changeGroup, GROUP, removeGroup } from './save-group';
import { sendToGroup } from './send-to-group';
import { noticeGroups, type NoticeGroup } from './tables';

/** Nobody wants a test that turns up hours later. */
const TEST_GOOD_FOR = 5 * MINUTE;

export const TEST_PURPOSE = { zh: '测试消息', en: 'Test' };

export const testAction: AuditAction = {
  name: 'noticeGroup.test',
  label: { zh: '向通知群发送测试消息', en: 'Sent a chat group a test' },
};

function showGroup(clock: Clock, group: NoticeGroup): z.output<typeof noticeGroup> {
  const { id, service, remark, version } = group;
  return {
    id,
    service,
    remark,
    version,
    groupName: group.name,
    wxToken: group.handle,
    isSigned: group.secret !== '',
    status: group.isOn ? '0' : '1',
    createTime: clock.format(group.createdAt),
  };
}

function findGroups(
  { db }: SignedIn,
  query: z.output<typeof pageNoticeGroups.request>,
): Promise<Page<NoticeGroup>> {
  const where = and(
    contains(query.groupName, noticeGroups.name),
    query.service && eq(noticeGroups.service, query.service),
  );
  const rows = db.select().from(noticeGroups).where(where).orderBy(noticeGroups.id);
  return readPage(rows, db.$count(noticeGroups, where), query);
}

export const groupRoutes: Route[] = [
  handle(pageNoticeGroups, async (caller) =>
    mapPage(await findGroups(caller, caller.input), (group) => showGroup(caller.clock, group)),
  ),

  handle(getNoticeGroup, async ({ db, clock, input }) =>
    showGroup(clock, await requireRow(db, noticeGroups, GROUP, input.id)),
  ),

  handle(exportNoticeGroups, async (caller) => {
    const { clock, locale } = caller;
    const page = await findGroups(caller, { ...caller.input, page: 1, limit: MAX_EXPORT_ROWS });
    const yesOrNo = (is: boolean): string =>
      (is ? { zh: '是', en: 'Yes' } : { zh: '否', en: 'No' })[locale];
    return spreadsheetResponse(caller, page, {
      name: { zh: GROUP.zh, en: 'Chat groups' },
      columns: [
        { title: { zh: '群名称', en: 'Name' }, width: 30, value: (row) => row.name },
        {
          title: { zh: '平台', en: 'Service' },
          width: 12,
          value: (row) => CHAT_SERVICE_NAMES[row.service][locale],
        },
        {
          title: { zh: '加签', en: 'Signed' },
          width: 8,
          value: (row) => yesOrNo(row.secret !== ''),
        },
        { title: { zh: '启用', en: 'On' }, width: 8, value: (row) => yesOrNo(row.isOn) },
        { title: { zh: '备注', en: 'Remark' }, width: 40, value: (row) => row.remark },
        {
          title: { zh: '创建时间', en: 'Added' },
          width: 20,
          value: (row) => clock.format(row.createdAt),
        },
      ],
    });
  }),

  handle(createNoticeGroup, (caller) => addGroup(caller, caller.input)),
  handle(updateNoticeGroup, (caller) => changeGroup(caller, caller.input)),
  handle(deleteNoticeGroup, (caller) => removeGroup(caller, caller.input.id)),

  handle(testNoticeGroup, async (caller) => {
    const { db, clock, user, locale, input } = caller;
    const group = await requireRow(db, noticeGroups, GROUP, input.id);
    const text = {
      zh: `这是${user.name}发出的测试消息。看到它，说明“${group.name}”可以收到通知。`,
      en: `A test from ${user.name}. If you can read it, “${group.name}” can get notices.`,
    }[locale];
    const outboxId = await db.transaction(async (tx) => {
      await audit(tx, caller, testAction, { target: group.name });
      return sendToGroup(tx, caller, group, {
        key: `chat-test:${randomUUID()}`,
        purpose: TEST_PURPOSE,
        content: { text },
        staleAt: clock.after(TEST_GOOD_FOR),
      });
    });
    return tryNow(caller, outboxId as number);
  }),
];
