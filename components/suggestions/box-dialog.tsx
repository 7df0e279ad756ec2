import type { ReactNode } from 'react';
import { CheckboxField } from '@/components/ui/form/choice-fields';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { OrderAndStatus } from '@/components/ui/form/order-and-status';
import { PeopleField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { asOnOff, recordMessages } from '@/components/ui/on-off';
import { api } from '@/lib/client/api';
import { boxForm, createBox, updateBox } from '@/lib/contract/suggestions';
import { suggestionMessages } from './messages';
import type { SuggestionBox } from './parts';

export function BoxDialog({ row, save, ...dialog }: EditorProps<SuggestionBox>): ReactNode {
  const t = useMessages(suggestionMessages);
  const { name } = useMessages(recordMessages);
  const form = useCallForm({
    schema: boxForm,
    defaultValues: {
      name: row?.name ?? '',
      description: row?.description ?? '',
      handlerIds: row?.handlers.map(({ id }) => id) ?? [],
      allowsAnonymous: row?.allowsAnonymous ?? true,
      replyDays: String(row?.replyDays ?? 7),
      sort: String(row?.sort ?? 0),
      status: asOnOff(row?.status),
    },
    onSubmit: (values) =>
      save(
        row
          ? api(updateBox, { ...row, ...values }, { quiet: true })
          : api(createBox, values, { quiet: true }),
      ),
  });
  return (
    <FormDialog {...dialog} form={form}>
      <TextField name="name" label={name} required autoFocus />
      <TextField name="description" label={t.description} multiline minRows={2} />
      <PeopleField
        name="handlerIds"
        label={t.handlers}
        hint={t.handlersHint}
        known={row?.handlers}
        required
      />
      <TextField name="replyDays" label={t.replyDays} required />
      <CheckboxField name="allowsAnonymous" label={t.allowsAnonymous} />
      <OrderAndStatus />
    </FormDialog>
  );
}
