import ArticleOutlined from '@mui/icons-material/ArticleOutlined';
import type { ReactNode } from 'react';
import { useEditing } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Time } from '@/components/ui/time';
import { deleteGreetingTemplate, listGreetingTemplates } from '@/lib/contract/greetings';
import { greetingMessages } from '../messages';
import { useWords } from '../use-words';
import type { Template } from './template-dialog';

const TemplateDialog = onDemand(async () => (await import('./template-dialog')).TemplateDialog);

export function TemplateList(): ReactNode {
  const t = useMessages(greetingMessages);
  const { types, typeName, shown } = useWords();
  const list = useList(listGreetingTemplates, {
    filters: [
      { kind: 'search', name: 'title', label: t.searchTemplates },
      { kind: 'select', name: 'type', label: t.type, options: types },
    ],
  });
  const editing = useEditing<Template>({
    remove: deleteGreetingTemplate,
    refresh: [listGreetingTemplates],
    nameOf: (row) => row.title,
  });
  return (
    <>
      <ListPage
        title={t.templates}
        list={list}
        empty={{ icon: <ArticleOutlined />, title: t.noTemplates, detail: t.noTemplatesDetail }}
        actions={editing.addButton}
        rowActions={editing.rowActions}
        columns={[
          { key: 'title', label: t.templateName, width: 150, grow: 1 },
          { key: 'type', label: t.type, width: 140, render: (row) => typeName(row.type) },
          {
            key: 'content',
            label: t.content,
            width: 220,
            grow: 3,
            muted: true,
            render: (row) => shown(row.content),
          },
          {
            key: 'createDate',
            label: t.created,
            width: 110,
            muted: true,
            render: (row) => <Time value={row.createDate ?? null} />,
          },
        ]}
      />
      {editing.dialog && <TemplateDialog {...editing.dialog} />}
    </>
  );
}
