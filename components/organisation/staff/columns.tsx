import type { ReactNode } from 'react';
import { DictionaryTag } from '@/components/ui/dictionary';
import type { Column } from '@/components/ui/list/types';
import { useMessages } from '@/components/ui/locale';
import type { Read } from '@/lib/contract/call';
import type { staffRow } from '@/lib/contract/staff';
import { STAFF_DICTIONARIES } from '@/lib/contract/staff-fields';
import { useStaffLabels } from '../labels';
import { PersonCard } from '../person-card';
import { PersonName } from '../person-name';
import { staffMessages } from './messages';

export type StaffRow = Read<typeof staffRow>;

const coded = (field: 'status' | 'employmentType') =>
  function Coded(row: StaffRow): ReactNode {
    return <DictionaryTag type={STAFF_DICTIONARIES[field]} value={row[field]} />;
  };

export function staffCard(row: StaffRow): ReactNode {
  return <PersonCard person={row}>{coded('status')(row)}</PersonCard>;
}

export function useStaffColumns(): Column<StaffRow>[] {
  const t = useMessages(staffMessages);
  const labels = useStaffLabels();
  return [
    {
      key: 'name',
      label: labels.name,
      width: 120,
      grow: 1,
      render: (row) => <PersonName {...row} />,
    },
    { key: 'staffNo', label: labels.staffNo, width: 120, sortable: true, muted: true },
    { key: 'deptName', label: labels.deptId, width: 110, grow: 1 },
    { key: 'postName', label: labels.postId, width: 110, grow: 1 },
    { key: 'rankName', label: labels.rankId, width: 100, optional: true },
    { key: 'managerName', label: labels.managerId, width: 100 },
    { key: 'entityName', label: labels.entityId, width: 220, optional: true },
    {
      key: 'employmentType',
      label: labels.employmentType,
      width: 130,
      optional: true,
      render: coded('employmentType'),
    },
    { key: 'mobile', label: labels.mobile, width: 120, optional: true },
    { key: 'email', label: labels.email, width: 220, optional: true },
    { key: 'hireDate', label: labels.hireDate, width: 115, sortable: true, muted: true },
    { key: 'leaveDate', label: labels.leaveDate, width: 115, optional: true },
    { key: 'status', label: t.status, width: 90, render: coded('status') },
  ];
}
