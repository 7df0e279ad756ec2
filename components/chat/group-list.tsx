import ChatOutlined from '@mui/icons-material/ChatOutlined';
import type { ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { useEditing, withActions } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { OnOffTag } from '@/components/ui/on-off';
import { Tag } from '@/components/ui/tag';
import { Time } from '@/components/ui/time';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import {
  deleteNoticeGroup,
  exportNoticeGroups,
  pageChatMessages,
  pageNoticeGroups,
  testNoticeGroup,
} from '@/lib/contract/chat';
import { getGreetingCalendar } from '@/lib/contract/greeting-plan';
import { listChatGroups, listGreetings } from '@/lib/contract/greetings';
import type { Group } from './group-dialog';
import { chatMessages } from './messages';
import { useServiceName, useServiceOptions } from './use-services';
import { useShowOutcome } from './use-show-outcome';

const GroupDialog = onDemand(async () => (await import('./group-dialog')).GroupDialog);

export function GroupList(): ReactNode {
  const t = useMessages(chatMessages);
  const serviceName = useServiceName();
  const showOutcome = useShowOutcome();
  const refresh = useRefresh();
  const mayTest = useMayCall()(testNoticeGroup);
  const list = useList(pageNoticeGroups, {
    filters: [
      { kind: 'search', name: 'groupName', label: t.searchGroups },
      {
        kind: 'select',
        name: 'service',
        label: t.service,
        options: useServiceOptions(),
        bundledOnly: true,
      },
    ],
  });
  const editing = useEditing<Group>({
    remove: deleteNoticeGroup,
    refresh: [pageNoticeGroups, listChatGroups, listGreetings, getGreetingCalendar],
    nameOf: (row) => row.groupName,
  });
  const test = useAction(async ({ id, groupName }: Group) => {
    showOutcome(groupName, await api(testNoticeGroup, { id }));
    await refresh(pageChatMessages);
  });
  const withTest = withActions(editing, 90, (row) =>
    row.status === '0' ? [{ label: t.test, run: () => test.run(row) }] : [],
  );

  return (
    <>
      <ListPage
        title={t.groups}
        list={list}
        exportCall={exportNoticeGroups}
        empty={{ icon: <ChatOutlined />, title: t.noGroups, detail: t.noGroupsDetail }}
        actions={editing.addButton}
        rowActions={mayTest ? withTest : editing.rowActions}
        columns={[
          { key: 'groupName', label: t.groupName, width: 160, grow: 1 },
          {
            key: 'service',
            label: t.service,
            width: 160,
            bundledOnly: true,
            render: (row) => (
              <>
                {serviceName(row.service)} {row.isSigned && <Tag>{t.signed}</Tag>}
              </>
            ),
          },
          { key: 'remark', label: t.remark, width: 160, grow: 2, muted: true, bundledOnly: true },
          {
            key: 'status',
            label: t.status,
            width: 80,
            bundledOnly: true,
            render: (row) => <OnOffTag status={row.status ?? '0'} />,
          },
          {
            key: 'createTime',
            label: t.created,
            width: 110,
            muted: true,
            render: (row) => <Time value={row.createTime ?? null} />,
          },
        ]}
      />
      {editing.dialog && <GroupDialog {...editing.dialog} />}
    </>
  );
}
