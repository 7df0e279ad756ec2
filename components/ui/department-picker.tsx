import { useMemo, type ReactNode } from 'react';
import type { Read } from '@/lib/contract/call';
import { listDepartments, type department } from '@/lib/contract/directory';
import { Picker, type Choice, type PickerInput, type PickerProps } from './picker';
import { useCall } from './use-call';

type Department = Read<typeof department>;

/** Each department followed by those below it. */
function inTreeOrder(all: Department[]): Choice[] {
  const ids = new Set(all.map(({ id }) => id));
  const branch = ({ id, name }: Department, depth: number): Choice[] => [
    { id, name, depth },
    ...all.filter(({ parentId }) => parentId === id).flatMap((child) => branch(child, depth + 1)),
  ];
  return all.filter(({ parentId }) => !ids.has(parentId ?? '')).flatMap((root) => branch(root, 0));
}

export interface DepartmentPickerProps extends PickerInput {
  value: string | null;
  onChange: (id: string | null) => void;
}

export function DepartmentsPicker(props: Omit<PickerProps, 'choices'>): ReactNode {
  const { data, isLoading } = useCall(listDepartments, {}, { staleMs: 60_000 });
  const choices = useMemo(() => inTreeOrder(data?.list ?? []), [data]);
  return <Picker {...props} choices={choices} isLoading={isLoading} />;
}

export function DepartmentPicker({ value, onChange, ...input }: DepartmentPickerProps): ReactNode {
  return (
    <DepartmentsPicker
      {...input}
      value={value ? [value] : []}
      onChange={([id]) => onChange(id ?? null)}
    />
  );
}
