import type { ReactNode } from 'react';
import * as z from 'zod';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { day } from '@/lib/contract/fields';
import { probationMessages } from './messages';

export function OpenDialog(props: {
  name: string;
  open: (endDate: string) => Promise<void>;
  onClose: () => void;
}): ReactNode {
  const t = useMessages(probationMessages);
  const form = useCallForm({
    schema: z.object({ endDate: day }),
    defaultValues: { endDate: '' },
    onSubmit: ({ endDate }) => props.open(endDate).then(props.onClose),
  });
  return (
    <FormDialog
      title={`${t.title} · ${props.name}`}
      width={420}
      form={form}
      onClose={props.onClose}
    >
      <TextField name="endDate" label={t.endDate} hint={t.endHint} type="date" required autoFocus />
    </FormDialog>
  );
}
