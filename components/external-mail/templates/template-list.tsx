import ArticleOutlined from '@mui/icons-material/ArticleOutlined';
import Alert from '@mui/material/Alert';
import type { ReactNode } from 'react';
import { useEditing } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Tag } from '@/components/ui/tag';
import { Time } from '@/components/ui/time';
import { useCall } from '@/components/ui/use-call';
import { fillTemplate } from '@/lib/common/template-variables';
import type { Read } from '@/lib/contract/call';
import {
  deleteMailTemplate,
  getMailTemplateOptions,
  listMailTemplates,
  type mailTemplateRow,
} from '@/lib/contract/mail-templates';
import { templateMessages } from './messages';

const TemplateDialog = onDemand(async () => (await import('./template-dialog')).TemplateDialog);

type Row = Read<typeof mailTemplateRow>;

function useTemplateColumns(): Column<Row>[] {
  const t = useMessages(templateMessages);
  const variables = useCall(getMailTemplateOptions, {}).data?.variables ?? [];
  return [
    { key: 'name', label: t.name, width: 130, grow: 1 },
    { key: 'templateType', label: t.type, width: 130, muted: true },
    {
      key: 'subject',
      label: t.subject,
      width: 180,
      grow: 2,
      render: ({ subject }) => fillTemplate(subject, variables).text,
    },
    {
      key: 'senderAddr',
      label: t.mailbox,
      width: 190,
      grow: 1,
      render: ({ senderAddr }) => senderAddr || <Tag tone="warning">{t.noMailbox}</Tag>,
    },
    {
      key: 'updateDate',
      label: t.updated,
      width: 110,
      muted: true,
      render: ({ updateDate }) => <Time value={updateDate} />,
    },
  ];
}

export function TemplateList(): ReactNode {
  const t = useMessages(templateMessages);
  const list = useList(listMailTemplates, {
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
  });
  const editing = useEditing<Row>({
    remove: deleteMailTemplate,
    refresh: [listMailTemplates],
    nameOf: ({ name }) => name,
    addLabel: t.add,
  });
  const unready = list.result.data?.list.filter(({ emailId }) => !emailId) ?? [];

  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        columns={useTemplateColumns()}
        rowActions={editing.rowActions}
        empty={{ icon: <ArticleOutlined />, title: t.empty, detail: t.emptyDetail }}
        banner={
          unready.length > 0 && (
            <Alert severity="warning">
              {t.withoutMailbox(unready.map(({ name }) => name).join('、'))}
            </Alert>
          )
        }
        actions={editing.addButton}
      />
      {editing.dialog && <TemplateDialog {...editing.dialog} />}
    </>
  );
}
