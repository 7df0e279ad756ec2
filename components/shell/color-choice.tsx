import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { FOCUS_RING } from '@/components/ui/theme';
import { settingsMessages } from './settings-messages';

const PRESETS = ['#1890ff', '#409eff', '#5e6ad2', '#13a8a8', '#2f9e44', '#f08c00', '#e03131'];

const look = {
  display: 'flex',
  flexWrap: 'wrap',
  justifyContent: 'space-between',
  mt: 1.25,
  '& button, & label': {
    width: 26,
    height: 26,
    border: 0,
    borderRadius: '50%',
    cursor: 'pointer',
    '&[data-chosen=true]': { outline: '2px solid', outlineOffset: 2 },
    '&:focus-visible, &:has(:focus-visible)': { ...FOCUS_RING, outlineOffset: 4 },
    color: 'text.primary',
  },
  '& label': { background: 'conic-gradient(#f55, #fd4, #4c6, #3bf, #a6f, #f55)' },
  '& input': { width: 1, height: 1, opacity: 0, cursor: 'inherit' },
};

export function ColorChoice(props: {
  value: string;
  onChange: (color: string) => void;
}): ReactNode {
  const { value, onChange } = props;
  const t = useMessages(settingsMessages);
  return (
    <div role="group" aria-label={t.theme}>
      {t.theme}
      <Box sx={look}>
        {PRESETS.map((color) => (
          <button
            key={color}
            type="button"
            aria-label={color.toUpperCase()}
            aria-pressed={color === value}
            data-chosen={color === value}
            style={{ background: color }}
            onClick={() => onChange(color)}
          />
        ))}
        <label title={t.otherColor} data-chosen={!PRESETS.includes(value)}>
          <input
            type="color"
            aria-label={t.otherColor}
            value={value}
            onChange={(event) => onChange(event.target.value)}
          />
        </label>
      </Box>
    </div>
  );
}
