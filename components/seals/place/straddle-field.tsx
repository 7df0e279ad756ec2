import Box from '@mui/material/Box';
import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import Slider from '@mui/material/Slider';
import type { ReactNode } from 'react';
import { useController } from 'react-hook-form';
import { useMessages } from '@/components/ui/locale';
import { sealMessages } from '../messages';

/** Whether there is a cross-page seal, and how far down. */
export function StraddleField(): ReactNode {
  const t = useMessages(sealMessages);
  const { value, onChange } = useController({ name: 'straddle' }).field;
  const isOn = typeof value === 'number';
  return (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 1, minHeight: 42 }}>
      <FormControlLabel
        label={t.straddle}
        control={<Checkbox checked={isOn} />}
        onChange={(_event, isChecked) => onChange(isChecked ? 0.5 : null)}
      />
      {isOn && (
        <Slider
          size="small"
          aria-label={t.straddleHeight}
          value={value}
          max={1}
          step={0.01}
          onChange={(_event, height) => onChange(height)}
          sx={{ width: 110 }}
        />
      )}
    </Box>
  );
}
