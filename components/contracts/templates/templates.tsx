import ArticleOutlined from '@mui/icons-material/ArticleOutlined';
import type { ReactNode } from 'react';
import { useEditing } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Tag } from '@/components/ui/tag';
import type { Read } from '@/lib/contract/call';
import {
  deleteContractTemplate,
  listContractTemplates,
  type contractTemplate,
} from '@/lib/contract/contract-templates';
import { CONTRACT_KIND_NAMES } from '@/lib/contract/contract-words';
import { templateMessages } from './messages';

const TemplateDialog = onDemand(async () => (await import('./template-dialog')).TemplateDialog);

export function Templates(): ReactNode {
  const [t, { locale }] = [useMessages(templateMessages), useLocale()];
  const editing = useEditing<Read<typeof contractTemplate>>({
    remove: deleteContractTemplate,
    refresh: [listContractTemplates],
    nameOf: ({ name }) => name,
    addLabel: t.add,
  });
  return (
    <>
      <ListPage
        title={t.title}
        summary={t.lead}
        list={useList(listContractTemplates)}
        actions={editing.addButton}
        rowActions={editing.rowActions}
        onOpen={editing.open}
        empty={{ icon: <ArticleOutlined />, title: t.none }}
        columns={[
          { key: 'name', label: t.name, width: 200, grow: 1 },
          {
            key: 'kind',
            label: t.kind,
            width: 200,
            grow: 1,
            render: ({ kind }) => CONTRACT_KIND_NAMES[kind][locale],
          },
          {
            key: 'edition',
            label: t.edition,
            width: 100,
            muted: true,
            render: ({ edition }) => `v${edition}`,
          },
          {
            key: 'isOn',
            label: t.status,
            width: 100,
            render: ({ isOn }) => <Tag tone={isOn ? 'success' : 'info'}>{isOn ? t.on : t.off}</Tag>,
          },
        ]}
      />
      {editing.dialog && <TemplateDialog {...editing.dialog} />}
    </>
  );
}
