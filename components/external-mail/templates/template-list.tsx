import Add from '@mui/icons-material/Add';
import ArticleOutlined from '@mui/icons-material/ArticleOutlined';
import Alert from '@mui/material/Alert';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { useConfirm } from '@/components/ui/confirm';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column, RowAction } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { onDemand } from '@/components/ui/on-demand';
import { Tag } from '@/components/ui/tag';
import { Time } from '@/components/ui/time';
import { useAction, useCall, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { fillTemplate } from '@/lib/common/template-variables';
import type { Read } from '@/lib/contract/call';
import {
  deleteMailTemplate,
  getMailTemplateOptions,
  listMailTemplates,
  updateMailTemplate,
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
  const ui = useMessages(uiMessages);
  const confirm = useConfirm();
  const refresh = useRefresh();
  const mayEdit = useMayCall()(updateMailTemplate);
  const [editing, setEditing] = useState<{ id?: string }>();
  const list = useList(listMailTemplates, {
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
  });

  const remove = useAction(async ({ id, name }: Row) => {
    const question = { title: t.removeTitle(name), detail: t.removeDetail, action: t.remove };
    if (!(await confirm({ ...question, danger: true }))) return;
    await api(deleteMailTemplate, { id });
    showMessage('success', t.removed);
    await refresh(listMailTemplates);
  });
  const actionsOf = (row: Row): RowAction[] => [
    { label: ui.edit, run: () => setEditing(row) },
    { label: t.remove, run: () => remove.run(row), danger: true },
  ];
  const unready = list.result.data?.list.filter(({ emailId }) => !emailId) ?? [];

  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        columns={useTemplateColumns()}
        rowActions={mayEdit ? { width: 130, of: actionsOf } : undefined}
        empty={{ icon: <ArticleOutlined />, title: t.empty, detail: t.emptyDetail }}
        banner={
          unready.length > 0 && (
            <Alert severity="warning">
              {t.withoutMailbox(unready.map(({ name }) => name).join('、'))}
            </Alert>
          )
        }
        actions={
          mayEdit && (
            <Button
              variant="contained"
              color="primary"
              startIcon={<Add />}
              onClick={() => setEditing({})}
            >
              {t.add}
            </Button>
          )
        }
      />
      {editing && <TemplateDialog id={editing.id} onClose={() => setEditing(undefined)} />}
    </>
  );
}
