import CorporateFare from '@mui/icons-material/CorporateFare';
import Box from '@mui/material/Box';
import OutlinedInput from '@mui/material/OutlinedInput';
import { useState, type ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { RowActions } from '@/components/ui/list/cell';
import { useEditing } from '@/components/ui/list/editing';
import type { RowAction } from '@/components/ui/list/types';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { onDemand } from '@/components/ui/on-demand';
import { PAGE_GUTTER, PageHeader } from '@/components/ui/page';
import { PlainTable } from '@/components/ui/plain-table';
import { useNavigate } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { deleteDepartment } from '@/lib/contract/organisation';
import { listStaff } from '@/lib/contract/staff';
import { FoldButton } from '../fold-button';
import { organisationMessages } from '../messages';
import { PersonName } from '../person-name';
import { MEMBERS_PATHS, ORGANISATION_CALLS } from '../queries';
import { useDepartmentTree, type Department, type DepartmentTree } from '../use-department-tree';

const DepartmentDialog = onDemand(
  async () => (await import('./department-dialog')).DepartmentDialog,
);

type Row = Department & { depth: number };

/** What is unfolded; or for a search, what matches and the departments above it. */
function rowsOf(
  tree: DepartmentTree,
  words: string,
  parentId: string | null = null,
  depth = 0,
): Row[] {
  return tree.under(parentId).flatMap((department) => {
    const below =
      words || tree.isOpen(department) ? rowsOf(tree, words, department.id, depth + 1) : [];
    const matches = `${department.name} ${department.head?.name ?? ''}`
      .toLowerCase()
      .includes(words);
    return matches || below.length > 0 ? [{ ...department, depth }, ...below] : [];
  });
}

export function DepartmentList(): ReactNode {
  const t = useMessages(organisationMessages);
  const ui = useMessages(uiMessages);
  const navigate = useNavigate();
  const mayListStaff = useMayCall()(listStaff);
  const tree = useDepartmentTree();
  const editing = useEditing<Department>({
    remove: deleteDepartment,
    refresh: ORGANISATION_CALLS,
    nameOf: ({ name }) => name,
    addLabel: t.addDepartment,
  });
  const [search, setSearch] = useState('');
  const [lastParentId, setLastParentId] = useState<string>();

  const addBelow = (parentId: string): void => {
    tree.setOpen(parentId, true);
    setLastParentId(parentId);
    editing.open();
  };
  const actionsOf = (row: Row): RowAction[] => [
    ...(mayListStaff
      ? [{ label: t.members, run: () => navigate(`${MEMBERS_PATHS.deptId}/${row.id}`) }]
      : []),
    ...(row.editable
      ? [{ label: t.addBelow, run: () => addBelow(row.id) }, ...(editing.rowActions?.of(row) ?? [])]
      : []),
  ];
  const nameOf = (row: Row): ReactNode => (
    <Box sx={{ pl: row.depth * 2.5 }}>
      <FoldButton tree={tree} of={row} /> {row.name}
    </Box>
  );

  return (
    <Box
      sx={{ flex: 1, display: 'flex', flexDirection: 'column', gap: 1.5, px: PAGE_GUTTER, py: 2 }}
    >
      <PageHeader title={t.departments} actions={editing.addButton} />
      <OutlinedInput
        type="search"
        placeholder={t.searchDepartments}
        inputProps={{ 'aria-label': t.searchDepartments }}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
        sx={{ maxWidth: { sm: 280 } }}
      />
      <Loaded query={tree.query}>
        {({ list }) =>
          list.length === 0 ? (
            <EmptyState
              icon={<CorporateFare />}
              title={t.noDepartments}
              detail={t.noDepartmentsDetail}
            />
          ) : (
            <PlainTable
              label={t.departments}
              rows={rowsOf(tree, search.trim().toLowerCase())}
              columns={[
                { label: t.department, render: nameOf },
                {
                  label: t.head,
                  isMinor: true,
                  render: ({ head }) => head && <PersonName {...head} />,
                },
                {
                  label: t.ownMembers,
                  isMinor: true,
                  isNumber: true,
                  render: (row) => row.members,
                },
                {
                  label: t.allMembers,
                  isMinor: true,
                  isNumber: true,
                  render: (row) => row.membersInAll,
                },
                {
                  label: ui.actions,
                  isNumber: true,
                  render: (row) => (
                    <Box sx={{ display: 'inline-block' }}>
                      <RowActions actions={actionsOf(row)} />
                    </Box>
                  ),
                },
              ]}
            />
          )
        }
      </Loaded>
      {editing.dialog && (
        <DepartmentDialog {...editing.dialog} parentId={lastParentId ?? tree.under(null)[0]?.id} />
      )}
    </Box>
  );
}
