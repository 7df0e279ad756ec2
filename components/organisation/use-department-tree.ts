import type { UseQueryResult } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { useCall } from '@/components/ui/use-call';
import { groupBy } from '@/lib/common/group-by';
import type { Read } from '@/lib/contract/call';
import { getOrganisation, type departmentDetail } from '@/lib/contract/organisation';

export type Department = Read<typeof departmentDetail>;

/** A larger tree starts with only its top level open. */
const MOST_OPEN = 40;

export interface DepartmentTree {
  query: UseQueryResult<{ list: Department[] }>;
  under: (parentId: string | null) => Department[];
  isOpen: (department: Department) => boolean;
  setOpen: (id: string, isOpen: boolean) => void;
}

export function useDepartmentTree(): DepartmentTree {
  const query = useCall(getOrganisation, {}, { quiet: true, withPage: true });
  const all = query.data?.list;
  const byParent = useMemo(() => groupBy(all ?? [], ({ parentId }) => parentId), [all]);
  const [chosen, setChosen] = useState<Record<string, boolean>>({});
  return {
    query,
    under: (parentId) => byParent.get(parentId) ?? [],
    isOpen: ({ id, parentId }) =>
      chosen[id] ?? (parentId === null || (all?.length ?? 0) <= MOST_OPEN),
    setOpen: (id, isOpen) => setChosen((others) => ({ ...others, [id]: isOpen })),
  };
}
