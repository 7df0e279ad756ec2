import type { ReactNode } from 'react';
import { useMessages } from '../locale';
import { recordMessages, useOnOffOptions } from '../on-off';
import { SelectField } from './choice-fields';
import { FormRow } from './form';
import { TextField } from './text-field';

export function OrderAndStatus({ sortName = 'sort' }: { sortName?: string }): ReactNode {
  const t = useMessages(recordMessages);
  return (
    <FormRow>
      <TextField name={sortName} label={t.sort} hint={t.sortHint} />
      <SelectField name="status" label={t.status} options={useOnOffOptions()} required />
    </FormRow>
  );
}
