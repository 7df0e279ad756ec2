import type { ReactNode } from 'react';
import { CheckboxField } from '@/components/ui/form/choice-fields';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { useNavigate } from '@/components/ui/route';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import { createStaff } from '@/lib/contract/staff';
import type { StaffField } from '@/lib/contract/staff-fields';
import { recordAddress } from '../queries';
import { useSaved } from '../use-saved';
import { staffMessages } from './messages';
import { StaffInputs } from './staff-input';

export function AddStaffDialog(props: { deptId?: string; onClose: () => void }): ReactNode {
  const t = useMessages(staffMessages);
  const navigate = useNavigate();
  const saved = useSaved(props.onClose);
  const fields = {
    name: '',
    loginName: '',
    staffNo: '',
    email: '',
    mobile: '',
    hireDate: useToday(),
    deptId: props.deptId ?? null,
    managerId: null,
    postId: null,
    employmentType: '',
  };
  const form = useCallForm({
    schema: createStaff.request,
    defaultValues: { ...fields, invite: false },
    async onSubmit(values) {
      const { id } = await saved(api(createStaff, values, { quiet: true }));
      navigate(recordAddress(id));
    },
  });
  return (
    <FormDialog width={620} title={t.add} form={form} onClose={props.onClose}>
      <StaffInputs names={Object.keys(fields) as StaffField[]} />
      <CheckboxField name="invite" label={t.invite} hint={t.inviteHint} />
    </FormDialog>
  );
}
