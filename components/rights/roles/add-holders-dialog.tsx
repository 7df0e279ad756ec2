import type { ReactNode } from 'react';
import { Field } from '@/components/ui/form/field';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { UserPicker } from '@/components/ui/user-picker';
import { api } from '@/lib/client/api';
import { giveRole } from '@/lib/contract/roles';
import { useSaved } from '../use-saved';
import { roleMessages } from './messages';

export function AddHoldersDialog(props: { roleId: string; onClose: () => void }): ReactNode {
  const { roleId, onClose } = props;
  const t = useMessages(roleMessages);
  const saved = useSaved(onClose);
  const form = useCallForm({
    schema: giveRole.request.pick({ userIds: true }),
    defaultValues: { userIds: [] as string[] },
    onSubmit: ({ userIds }) => saved(api(giveRole, { roleId, userIds }, { quiet: true })),
  });
  return (
    <FormDialog title={t.addHolders} form={form} onClose={onClose}>
      <Field<string[]> name="userIds" label={t.holders} required>
        {(control) => <UserPicker {...control} multiple />}
      </Field>
    </FormDialog>
  );
}
