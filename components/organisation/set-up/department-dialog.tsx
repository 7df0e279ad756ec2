import type { ReactNode } from 'react';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { DepartmentField, PersonField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { createDepartment, departmentForm, updateDepartment } from '@/lib/contract/organisation';
import { organisationMessages } from '../messages';
import type { Department } from '../use-department-tree';

export function DepartmentDialog(
  props: EditorProps<Department> & { parentId?: string },
): ReactNode {
  const { row: department, title, save, onClose } = props;
  const t = useMessages(organisationMessages);
  const form = useCallForm({
    schema: departmentForm,
    defaultValues: {
      name: department?.name ?? '',
      parentId: department ? department.parentId : (props.parentId ?? null),
      headId: department?.head?.id ?? null,
      sort: String(department?.sort ?? 0),
    },
    onSubmit: (values) =>
      save(
        department
          ? api(
              updateDepartment,
              { ...values, id: department.id, version: department.version },
              { quiet: true },
            )
          : api(createDepartment, values, { quiet: true }),
      ),
  });
  return (
    <FormDialog title={title} form={form} onClose={onClose}>
      <TextField name="name" label={t.name} required autoFocus />
      <DepartmentField name="parentId" label={t.parent} hint={t.parentHint} />
      <FormRow>
        <PersonField
          name="headId"
          label={t.head}
          known={department?.head ? [department.head] : []}
        />
        <TextField name="sort" label={t.sort} hint={t.sortHint} />
      </FormRow>
    </FormDialog>
  );
}
