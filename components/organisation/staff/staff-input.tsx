import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { DictionaryField } from '@/components/ui/form/choice-fields';
import { Field } from '@/components/ui/form/field';
import { DepartmentField, PersonField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Select } from '@/components/ui/select';
import { passesLuhn, plainNumber } from '@/lib/common/personal-numbers';
import { STAFF_DICTIONARIES, type StaffField } from '@/lib/contract/staff-fields';
import { useStaffLabels } from '../labels';
import { CataloguePicker } from './catalogue-picker';
import { lunarName } from './lunar-names';
import { staffMessages } from './messages';

type Manager = { id: string; name: string };

function LunarInput({
  name,
  label,
}: {
  name: 'lunarMonth' | 'lunarDay';
  label: string;
}): ReactNode {
  const { locale } = useLocale();
  const options = Array.from({ length: name === 'lunarMonth' ? 12 : 30 }, (_, at) => ({
    value: String(at + 1),
    label: lunarName(name, at + 1, locale),
  }));
  if (useWatch({ name: 'birthdayType' }) !== 'lunar') return null;
  return (
    <Field<number | null> name={name} label={label} required>
      {({ id, value, onChange }) => (
        <Select
          id={id}
          label={label}
          options={options}
          value={String(value)}
          onChange={(chosen) => onChange(Number(chosen))}
        />
      )}
    </Field>
  );
}

function NumberInput({
  name,
  label,
}: {
  name: 'idNumber' | 'bankAccount';
  label: string;
}): ReactNode {
  const t = useMessages(staffMessages);
  const typed = plainNumber(useWatch({ name }) as string);
  const isDoubtful = name === 'bankAccount' && /^\d{13,}$/.test(typed) && !passesLuhn(typed);
  const warning = isDoubtful ? t.notACard : undefined;
  return (
    <TextField name={name} label={label} hint={typed.includes('*') ? t.maskedHint : warning} />
  );
}

function StaffInput({ name, manager }: { name: StaffField; manager?: Manager }): ReactNode {
  const field = { name, label: useStaffLabels()[name] };
  switch (name) {
    case 'deptId':
      return <DepartmentField {...field} />;
    case 'managerId':
      return <PersonField {...field} known={manager && [manager]} />;
    case 'postId':
    case 'rankId':
    case 'entityId':
      return (
        <Field<string | null> {...field}>
          {(control) => <CataloguePicker {...control} field={name} />}
        </Field>
      );
    case 'employmentType':
    case 'sex':
    case 'idType':
    case 'birthdayType':
      return (
        <DictionaryField
          {...field}
          type={STAFF_DICTIONARIES[name]}
          required={name === 'birthdayType'}
        />
      );
    case 'lunarMonth':
    case 'lunarDay':
      return <LunarInput {...field} name={name} />;
    case 'idNumber':
    case 'bankAccount':
      return <NumberInput {...field} name={name} />;
    default:
      return (
        <TextField
          {...field}
          type={name.endsWith('Date') ? 'date' : undefined}
          required={name === 'name' || name === 'loginName'}
        />
      );
  }
}

/** The inputs for some fields of a staff record, two to a row. */
export function StaffInputs(props: {
  names: StaffField[];
  manager?: Manager;
  children?: ReactNode;
}): ReactNode {
  const gridTemplateColumns = { xs: 'minmax(0, 1fr)', sm: 'repeat(2, minmax(0, 1fr))' };
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns, gap: 2 }}>
      {props.names.map((name) => (
        <StaffInput key={name} name={name} manager={props.manager} />
      ))}
      {props.children}
    </Box>
  );
}
