import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Select } from '@/components/ui/select';
import { DISK_RIGHTS, type DiskRight } from '@/lib/contract/disk';
import { sharingMessages } from './messages';

export function RightSelect(props: {
  label: string;
  value: DiskRight;
  onChange: (right: DiskRight) => void;
}): ReactNode {
  const t = useMessages(sharingMessages);
  const options = DISK_RIGHTS.map((value) => ({ value, label: t[value] }));
  return (
    <Select {...props} options={options} onChange={(right) => props.onChange(right as DiskRight)} />
  );
}
