import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { DepartmentChecklist } from '@/components/ui/department-tree';
import { SelectField } from '@/components/ui/form/choice-fields';
import { Field } from '@/components/ui/form/field';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import {
  CHOSEN_SCOPE,
  createRole,
  dataScope,
  roleForm,
  SCOPE_NAMES,
  SELF_SCOPE,
  updateRole,
  type role,
} from '@/lib/contract/roles';
import { useSaved } from '../use-saved';
import { roleMessages } from './messages';
import { PermissionTree } from './permission-tree';

export type Role = Read<typeof role>;

export interface RoleDialogProps {
  /** Absent for a new one. */
  role?: Role;
  /** Begins a new role from this one. */
  isCopy?: boolean;
  onClose: () => void;
}

/** From the narrowest to the widest. */
const SCOPES = ['5', '3', '4', '2', '1'].map((scope) => dataScope.parse(scope));

export function RoleDialog({ role, isCopy, onClose }: RoleDialogProps): ReactNode {
  const t = useMessages(roleMessages);
  const { locale } = useLocale();
  const saved = useSaved(onClose);
  const edited = isCopy ? undefined : role;
  const form = useCallForm({
    schema: roleForm,
    defaultValues: {
      name: edited?.name ?? '',
      nameEn: edited?.nameEn ?? '',
      remark: role?.remark ?? '',
      dataScope: role?.dataScope ?? SELF_SCOPE,
      deptIds: role?.deptIds ?? [],
      menuIds: role?.menuIds ?? [],
    },
    onSubmit: (values) =>
      saved(
        edited
          ? api(updateRole, { ...values, id: edited.id, version: edited.version }, { quiet: true })
          : api(createRole, values, { quiet: true }),
      ),
  });
  const [scope, deptIds] = useWatch({ control: form.control, name: ['dataScope', 'deptIds'] });
  const title = role ? (isCopy ? t.copyTitle : t.editTitle)(role.label) : t.add;

  return (
    <FormDialog title={title} form={form} width={820} onClose={onClose}>
      <FormRow>
        <TextField name="name" label={t.name} required autoFocus />
        <TextField name="nameEn" label={t.nameEn} />
      </FormRow>
      <FormRow>
        <SelectField
          name="dataScope"
          label={t.scope}
          hint={t.scopeHint}
          required
          options={SCOPES.map((value) => ({ value, label: SCOPE_NAMES[value][locale] }))}
        />
        <TextField name="remark" label={t.remark} />
      </FormRow>
      {scope === CHOSEN_SCOPE && (
        <Field<string[]>
          name="deptIds"
          label={t.departments}
          hint={t.departmentsHint(deptIds.length)}
          required
        >
          {({ value, onChange }) => (
            <DepartmentChecklist label={t.departments} value={value} onChange={onChange} />
          )}
        </Field>
      )}
      <Field<string[]> name="menuIds" label={t.entries} hint={t.entriesHint}>
        {({ value, onChange }) => <PermissionTree value={value} onChange={onChange} />}
      </Field>
    </FormDialog>
  );
}
