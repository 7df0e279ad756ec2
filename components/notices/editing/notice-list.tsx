import CampaignOutlined from '@mui/icons-material/CampaignOutlined';
import type { ReactNode } from 'react';
import { useEditing } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Tag } from '@/components/ui/tag';
import { Time } from '@/components/ui/time';
import { deleteNotice, pageNotices } from '@/lib/contract/notice-editing';
import { listNotices } from '@/lib/contract/notices';
import { editingMessages } from './messages';
import type { NoticeRow } from './notice-editor';

const NoticeEditor = onDemand(async () => (await import('./notice-editor')).NoticeEditor);

export function NoticeList(): ReactNode {
  const t = useMessages(editingMessages);
  const list = useList(pageNotices, {
    filters: [{ kind: 'search', name: 'title', label: t.search }],
  });
  const editing = useEditing<NoticeRow>({
    remove: deleteNotice,
    refresh: [pageNotices, listNotices],
    nameOf: (row) => row.title,
  });
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        empty={{ icon: <CampaignOutlined />, title: t.empty, detail: t.emptyDetail }}
        actions={editing.addButton}
        rowActions={editing.rowActions}
        columns={[
          { key: 'title', label: t.heading, width: 220, grow: 1 },
          {
            key: 'type',
            label: t.kind,
            width: 90,
            muted: true,
            render: ({ type }) => (type === 1 ? t.link : t.text),
          },
          {
            key: 'status',
            label: t.status,
            width: 110,
            render: ({ status }) =>
              status === 1 ? <Tag tone="success">{t.shown}</Tag> : <Tag>{t.hidden}</Tag>,
          },
          {
            key: 'createTime',
            label: t.created,
            width: 130,
            muted: true,
            render: ({ createTime }) => createTime && <Time value={createTime} />,
          },
        ]}
      />
      {editing.dialog && <NoticeEditor {...editing.dialog} />}
    </>
  );
}
