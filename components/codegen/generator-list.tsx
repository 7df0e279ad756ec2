import Code from '@mui/icons-material/Code';
import type { ReactNode } from 'react';
import { useEditing } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useNavigate } from '@/components/ui/route';
import { Time } from '@/components/ui/time';
import type { Read } from '@/lib/contract/call';
import { deleteGenerator, listGenerators, type generatorRow } from '@/lib/contract/codegen';
import { codegenMessages } from './messages';

const PickDialog = onDemand(async () => (await import('./pick-dialog')).PickDialog);

export function GeneratorList(): ReactNode {
  const t = useMessages(codegenMessages);
  const navigate = useNavigate();
  const open = ({ id }: { id: string }): void => navigate(`/codegen/edit/${id}`);
  const list = useList(listGenerators, {
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
  });
  const editing = useEditing<Read<typeof generatorRow>>({
    remove: deleteGenerator,
    refresh: [listGenerators],
    nameOf: (row) => row.titleZh,
    addLabel: t.pick,
    onEdit: open,
  });
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        onOpen={open}
        empty={{ icon: <Code />, title: t.empty, detail: t.emptyDetail }}
        actions={editing.addButton}
        rowActions={editing.rowActions}
        columns={[
          { key: 'tableName', label: t.table, width: 180, grow: 1 },
          { key: 'titleZh', label: t.titleZh, width: 140, grow: 1 },
          { key: 'feature', label: t.feature, width: 160, grow: 1, muted: true },
          {
            key: 'updateDate',
            label: t.updated,
            width: 120,
            muted: true,
            render: (row) => <Time value={row.updateDate} />,
          },
        ]}
      />
      {editing.dialog && <PickDialog {...editing.dialog} onPicked={open} />}
    </>
  );
}
