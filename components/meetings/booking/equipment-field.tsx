import ToggleButton from '@mui/material/ToggleButton';
import ToggleButtonGroup from '@mui/material/ToggleButtonGroup';
import type { ReactNode } from 'react';
import { Field } from '@/components/ui/form/field';
import { useLocale, useMessages } from '@/components/ui/locale';
import { BORDER } from '@/components/ui/theme';
import { EQUIPMENT, EQUIPMENT_NAMES, type Equipment } from '@/lib/contract/meeting-words';
import { bookingMessages } from './messages';

const CHIPS = {
  flexWrap: 'wrap',
  gap: 0.75,
  '&& > button': { m: 0, px: 1.25, py: 0.5, border: BORDER, borderRadius: 1 },
};

export function EquipmentField(): ReactNode {
  const [t, { locale }] = [useMessages(bookingMessages), useLocale()];
  return (
    <Field<Equipment[]> name="equipment" label={t.equipment}>
      {({ value, onChange }) => (
        <ToggleButtonGroup
          color="primary"
          aria-label={t.equipment}
          value={value}
          onChange={(_event, chosen: Equipment[]) => onChange(chosen)}
          sx={CHIPS}
        >
          {EQUIPMENT.map((one) => (
            <ToggleButton key={one} value={one}>
              {EQUIPMENT_NAMES[one][locale]}
            </ToggleButton>
          ))}
        </ToggleButtonGroup>
      )}
    </Field>
  );
}
