import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { DepartmentPicker } from '@/components/ui/department-picker';
import type { Filter } from '@/components/ui/list/types';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useRoute } from '@/components/ui/route';
import { BORDER } from '@/components/ui/theme';
import { organisationMessages } from './messages';

const DepartmentTree = onDemand(
  async () => (await import('@/components/ui/department-tree')).DepartmentTree,
);

/** The same choice as the tree, for a phone and for typing. */
export function useDepartmentFilter(): Filter<'deptId'> {
  const label = useMessages(organisationMessages).department;
  return {
    kind: 'custom',
    name: 'deptId',
    label,
    more: true,
    render: (value, onChange) => (
      <DepartmentPicker
        aria-label={label}
        value={value || null}
        onChange={(id) => onChange(id ?? '')}
      />
    ),
  };
}

/** A list with the department tree beside it, which sets its `deptId`. */
export function ByDepartment({ children }: { children: ReactNode }): ReactNode {
  const t = useMessages(organisationMessages);
  const { query, setQuery } = useRoute();
  const deptId = query.get('deptId');
  const choose = (id: string | null): void =>
    setQuery({ deptId: id ?? undefined, page: undefined });
  return (
    <Box sx={{ flex: 1, display: 'flex' }}>
      <Box
        sx={{
          display: { xs: 'none', md: 'block' },
          position: 'relative',
          width: 200,
          flexShrink: 0,
          borderRight: BORDER,
        }}
      >
        <Box sx={{ position: 'absolute', inset: 0, overflow: 'auto', px: 1, py: 2 }}>
          <Button
            fullWidth
            variant="text"
            aria-pressed={!deptId}
            onClick={() => choose(null)}
            sx={{
              justifyContent: 'start',
              mb: 0.5,
              bgcolor: deptId ? undefined : 'action.selected',
            }}
          >
            {t.everyone}
          </Button>
          <DepartmentTree label={t.department} value={deptId} onChange={choose} />
        </Box>
      </Box>
      <Box sx={{ flex: 1, minWidth: 0, display: 'flex', flexDirection: 'column' }}>{children}</Box>
    </Box>
  );
}
