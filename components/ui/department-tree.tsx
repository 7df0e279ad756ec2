import Box from '@mui/material/Box';
import { RichTreeView } from '@mui/x-tree-view/RichTreeView';
import { useMemo, type ReactNode } from 'react';
import { groupBy } from '@/lib/common/group-by';
import { listDepartments } from '@/lib/contract/directory';
import { BORDER } from './theme';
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

const LABELS = { '& .MuiTreeItem-label': { fontSize: 13, lineHeight: '22px' } };

function useItems(): { items: Item[]; defaultExpandedItems: string[] } | undefined {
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
  if (!all) return undefined;
  return {
    items,
    defaultExpandedItems: (all.length > MOST_OPEN ? items : all).map(({ id }) => id),
  };
}

export function DepartmentTree({ label, value, onChange }: DepartmentTreeProps): ReactNode {
  const tree = useItems();
  if (!tree) return null;
  return (
    <Box translate="no" sx={LABELS}>
      <RichTreeView
        {...tree}
        aria-label={label}
        expansionTrigger="iconContainer"
        selectedItems={value}
        onSelectedItemsChange={(_event, id) => onChange(id)}
      />
    </Box>
  );
}

/** Chooses several. Ticking one ticks those below it, and each of them can then be unticked. */
export function DepartmentChecklist(props: {
  label: string;
  value: string[];
  onChange: (ids: string[]) => void;
}): ReactNode {
  const tree = useItems();
  if (!tree) return null;
  return (
    <Box
      translate="no"
      sx={{ ...LABELS, maxHeight: 240, overflow: 'auto', p: 0.5, border: BORDER, borderRadius: 1 }}
    >
      <RichTreeView
        {...tree}
        aria-label={props.label}
        multiSelect
        checkboxSelection
        selectionPropagation={{ descendants: true }}
        selectedItems={props.value}
        onSelectedItemsChange={(_event, ids) => props.onChange(ids)}
      />
    </Box>
  );
}
