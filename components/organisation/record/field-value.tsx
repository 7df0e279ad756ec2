import Link from '@mui/material/Link';
import { useState, type ReactNode } from 'react';
import { DictionaryTag } from '@/components/ui/dictionary';
import { useLocale, useMessages } from '@/components/ui/locale';
import { useIsActive } from '@/components/ui/route';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { revealNumber } from '@/lib/contract/staff';
import { STAFF_DICTIONARIES, type StaffField } from '@/lib/contract/staff-fields';
import { useStaffLabels } from '../labels';
import { lunarName } from '../staff/lunar-names';
import { staffMessages } from '../staff/messages';
import { valueIn, type StaffRecord } from './sections';

const NAMES = {
  deptId: 'deptName',
  managerId: 'managerName',
  postId: 'postName',
  rankId: 'rankName',
  entityId: 'entityName',
} as const;

/** Text as it is, a code in its dictionary's words, and a dash for nothing. */
export function Worded({ field, value }: { field: string; value: string }): ReactNode {
  const type = (STAFF_DICTIONARIES as Record<string, string | undefined>)[field];
  if (!value) return '—';
  return type ? <DictionaryTag type={type} value={value} /> : value;
}

function MaskedNumber(props: {
  id: string;
  field: 'idNumber' | 'bankAccount';
  masked: string;
}): ReactNode {
  const { id, field } = props;
  const t = useMessages(staffMessages);
  const label = useStaffLabels()[field];
  const [whole, setWhole] = useState<string>();
  const toggle = useAction(async () =>
    setWhole(whole ? undefined : (await api(revealNumber, { id, field })).value),
  );
  return (
    <>
      {whole ?? props.masked}
      <Link
        component="button"
        aria-label={whole ? undefined : t.revealField(label)}
        onClick={() => toggle.run()}
        sx={{ ml: 1, font: 'inherit', verticalAlign: 'baseline' }}
      >
        {whole ? t.hide : t.reveal}
      </Link>
    </>
  );
}

export function FieldValue({ record, name }: { record: StaffRecord; name: StaffField }): ReactNode {
  const t = useMessages(staffMessages);
  const { locale } = useLocale();
  const isActive = useIsActive();
  const { lunarMonth, lunarDay } = record.details ?? {};
  const value = String(
    name in NAMES ? record[NAMES[name as keyof typeof NAMES]] : valueIn(record, name),
  );
  if (
    (name === 'idNumber' || name === 'bankAccount') &&
    value &&
    record.actions.includes('reveal')
  ) {
    // A new key masks it again: on leaving the tab, and when the record changes.
    return (
      <MaskedNumber
        key={`${isActive} ${record.version}`}
        id={record.id}
        field={name}
        masked={value}
      />
    );
  }
  if (name === 'birthdayType' && lunarMonth && lunarDay) {
    return (
      t.lunar +
      lunarName('lunarMonth', lunarMonth, locale) +
      lunarName('lunarDay', lunarDay, locale)
    );
  }
  return <Worded field={name} value={value} />;
}
