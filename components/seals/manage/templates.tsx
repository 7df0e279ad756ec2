import ApprovalOutlined from '@mui/icons-material/ApprovalOutlined';
import type { ReactNode } from 'react';
import { useEditing } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import type { Read } from '@/lib/contract/call';
import { deleteTemplate, listTemplates, type template } from '@/lib/contract/seal-register';
import { sealMessages } from '../messages';
import { manageMessages } from './messages';

const TemplateDialog = onDemand(async () => (await import('./template-dialog')).TemplateDialog);

type Row = Read<typeof template>;

export function Templates(): ReactNode {
  const [t, own] = [useMessages(sealMessages), useMessages(manageMessages)];
  const editing = useEditing<Row>({
    remove: deleteTemplate,
    refresh: [listTemplates],
    nameOf: ({ name }) => name,
    addLabel: own.addTemplate,
  });
  const positionsOf = ({ spots, straddle }: Row): string =>
    [...new Set(spots.map(({ on }) => own[on])), ...(straddle == null ? [] : [t.straddle])].join(
      ' · ',
    );
  return (
    <>
      <ListPage
        title={own.templates}
        list={useList(listTemplates)}
        actions={editing.addButton}
        rowActions={editing.rowActions}
        empty={{
          icon: <ApprovalOutlined />,
          title: own.noTemplates,
          detail: own.noTemplatesDetail,
        }}
        columns={[
          { key: 'name', label: own.name, width: 220, grow: 1 },
          { key: 'spots', label: t.positions, width: 220, grow: 1, render: positionsOf },
        ]}
      />
      {editing.dialog && <TemplateDialog {...editing.dialog} />}
    </>
  );
}
