import Box from '@mui/material/Box';
import { useId, type ReactNode } from 'react';
import { ICONS } from '@/components/shell/menu-icon';
import { MORE_ICONS } from '@/components/shell/more-icons';
import { BORDER, FOCUS_RING, tint } from '@/components/ui/theme';

const LOOK = {
  display: 'grid',
  gridTemplateColumns: 'repeat(auto-fill, minmax(34px, 1fr))',
  p: 0.5,
  border: BORDER,
  borderRadius: 1,
  '& label': {
    position: 'relative',
    display: 'grid',
    placeItems: 'center',
    height: 32,
    borderRadius: 1,
    color: 'text.secondary',
    '&:hover': { bgcolor: 'action.hover' },
    '&:has(:checked)': { color: 'primary.dark', bgcolor: tint('primary', 0.16) },
    '&:has(:focus-visible)': FOCUS_RING,
  },
  '& input': {
    position: 'absolute',
    inset: 0,
    m: 0,
    appearance: 'none',
    cursor: 'pointer',
    outline: 0,
  },
  '& svg': { fontSize: 18 },
};

export function IconPicker(props: {
  label: string;
  value: string;
  onChange: (name: string) => void;
}): ReactNode {
  const group = useId();
  return (
    <Box role="radiogroup" aria-label={props.label} sx={LOOK}>
      {Object.entries({ ...ICONS, ...MORE_ICONS }).map(([name, Icon]) => (
        <label key={name} lang="en">
          <Icon />
          <input
            type="radio"
            name={group}
            aria-label={name}
            checked={name === props.value}
            onChange={() => props.onChange(name)}
          />
        </label>
      ))}
    </Box>
  );
}
