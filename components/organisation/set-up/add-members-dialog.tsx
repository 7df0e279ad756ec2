import type { ReactNode } from 'react';
import { Field } from '@/components/ui/form/field';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { UserPicker } from '@/components/ui/user-picker';
import { api } from '@/lib/client/api';
import { assignStaff } from '@/lib/contract/staff';
import { useStaffLabels } from '../labels';
import { organisationMessages } from '../messages';
import type { MEMBERS_PATHS } from '../queries';
import { useSaved } from '../use-saved';

export function AddMembersDialog(props: {
  field: keyof typeof MEMBERS_PATHS;
  value: string;
  onClose: () => void;
}): ReactNode {
  const { field, value, onClose } = props;
  const t = useMessages(organisationMessages);
  const hint = t.addMembersHint(useStaffLabels()[field]);
  const saved = useSaved(onClose);
  const form = useCallForm({
    schema: assignStaff.request.pick({ userIds: true }),
    defaultValues: { userIds: [] as string[] },
    onSubmit: ({ userIds }) => saved(api(assignStaff, { userIds, field, value }, { quiet: true })),
  });
  return (
    <FormDialog title={t.addMembers} form={form} onClose={onClose}>
      <Field<string[]> name="userIds" label={t.members} hint={hint} required>
        {(control) => <UserPicker {...control} multiple />}
      </Field>
    </FormDialog>
  );
}
