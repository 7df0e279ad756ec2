import type { ReactNode } from 'react';
import { DepartmentPicker, DepartmentsPicker } from '../department-picker';
import { UserPicker, type UserPickerProps } from '../user-picker';
import { Field, type FieldProps } from './field';

/** Its value is an id, or null. */
export function DepartmentField(field: FieldProps): ReactNode {
  return <Field<string | null> {...field}>{(control) => <DepartmentPicker {...control} />}</Field>;
}

/** Its value is a list of ids. */
export function DepartmentsField(field: FieldProps): ReactNode {
  return (
    <Field<string[]> {...field}>{(control) => <DepartmentsPicker {...control} multiple />}</Field>
  );
}

/** Its value is a list of ids. */
export function PeopleField({
  known,
  ...field
}: FieldProps & Pick<UserPickerProps, 'known'>): ReactNode {
  return (
    <Field<string[]> {...field}>
      {(control) => <UserPicker {...control} known={known} multiple />}
    </Field>
  );
}

/** Its value is one person's id, or null. */
export function PersonField({
  known,
  ...field
}: FieldProps & Pick<UserPickerProps, 'known'>): ReactNode {
  return (
    <Field<string | null> {...field}>
      {({ value, onChange, ...control }) => (
        <UserPicker
          {...control}
          known={known}
          value={value ? [value] : []}
          onChange={([id]) => onChange(id ?? null)}
        />
      )}
    </Field>
  );
}
