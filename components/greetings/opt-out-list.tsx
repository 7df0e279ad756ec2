import NotificationsOffOutlined from '@mui/icons-material/NotificationsOffOutlined';
import type { ReactNode } from 'react';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { Time } from '@/components/ui/time';
import { pageOptOuts } from '@/lib/contract/greeting-plan';
import { greetingMessages } from './messages';

export function OptOutList(): ReactNode {
  const t = useMessages(greetingMessages);
  const list = useList(pageOptOuts, {
    filters: [{ kind: 'search', name: 'keyword', label: t.searchPeople }],
  });
  return (
    <ListPage
      title={t.optOuts}
      summary={t.optOutsSummary}
      list={list}
      empty={{ icon: <NotificationsOffOutlined />, title: t.noOptOuts }}
      columns={[
        { key: 'name', label: t.person, width: 140, grow: 1 },
        { key: 'deptName', label: t.department, width: 140, grow: 1, muted: true },
        {
          key: 'createTime',
          label: t.since,
          width: 130,
          muted: true,
          render: (row) => <Time value={row.createTime} />,
        },
      ]}
    />
  );
}
