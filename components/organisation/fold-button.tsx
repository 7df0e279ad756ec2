import ChevronRight from '@mui/icons-material/ChevronRight';
import ExpandMore from '@mui/icons-material/ExpandMore';
import IconButton from '@mui/material/IconButton';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { organisationMessages } from './messages';
import type { Department, DepartmentTree } from './use-department-tree';

/** It keeps its room where there is nothing to fold, so that names line up. */
export function FoldButton({ tree, of }: { tree: DepartmentTree; of: Department }): ReactNode {
  const t = useMessages(organisationMessages);
  const isOpen = tree.isOpen(of);
  return (
    <IconButton
      size="small"
      translate="no"
      aria-label={isOpen ? t.fold(of.name) : t.unfold(of.name)}
      aria-expanded={isOpen}
      onClick={() => tree.setOpen(of.id, !isOpen)}
      sx={{ visibility: tree.under(of.id).length > 0 ? undefined : 'hidden' }}
    >
      {isOpen ? <ExpandMore fontSize="small" /> : <ChevronRight fontSize="small" />}
    </IconButton>
  );
}
