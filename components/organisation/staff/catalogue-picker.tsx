import type { ReactNode } from 'react';
import { Picker, type PickerInput } from '@/components/ui/picker';
import { useCall } from '@/components/ui/use-call';
import { CATALOGUE_CALLS, type CatalogueField } from '../queries';

interface CataloguePickerProps extends PickerInput {
  field: CatalogueField;
  value: string | null;
  onChange: (id: string | null) => void;
}

export function CataloguePicker({
  field,
  value,
  onChange,
  ...input
}: CataloguePickerProps): ReactNode {
  const { data, isLoading } = useCall(CATALOGUE_CALLS[field].options, {}, { staleMs: 60_000 });
  return (
    <Picker
      {...input}
      choices={data?.list ?? []}
      isLoading={isLoading}
      value={value ? [value] : []}
      onChange={([id]) => onChange(id ?? null)}
    />
  );
}
