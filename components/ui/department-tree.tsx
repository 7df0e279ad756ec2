import Box from '@mui/material/Box';
import { RichTreeView } from '@mui/x-tree-view/RichTreeView';
import { useMemo, type ReactNode } from 'react';
import { groupBy } from '@/lib/common/group-by';
import { listDepartments } from '@/lib/contract/directory';
import { useCall } from './use-call';

interface Item {
  id: string;
  label: string;
  children: Item[];
}

/** Above this many departments, only the top ones start open. */
const MOST_OPEN = 40;

export interface DepartmentTreeProps {
  label: string;
  value: string | null;
  onChange: (id: string | null) => void;
}

export function DepartmentTree({ label, value, onChange }: DepartmentTreeProps): ReactNode {
  const all = useCall(listDepartments, {}, { staleMs: 60_000 }).data?.list;
  const items = useMemo(() => {
    const byParent = groupBy(all ?? [], ({ parentId }) => parentId ?? '');
    const under = (parentId: string): Item[] =>
      (byParent.get(parentId) ?? []).map(({ id, name }) => ({
        id,
        label: name,
        children: under(id),
      }));
    return under('');
  }, [all]);
  if (!all) return null;
  return (
    <Box translate="no" sx={{ '& .MuiTreeItem-label': { fontSize: 13, lineHeight: '22px' } }}>
      <RichTreeView
        aria-label={label}
        items={items}
        expansionTrigger="iconContainer"
        defaultExpandedItems={(all.length > MOST_OPEN ? items : all).map(({ id }) => id)}
        selectedItems={value}
        onSelectedItemsChange={(_event, id) => onChange(id)}
      />
    </Box>
  );
}
