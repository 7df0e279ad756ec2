import Box from '@mui/material/Box';
import Switch from '@mui/material/Switch';
import Typography from '@mui/material/Typography';
import { useId, type ReactNode } from 'react';
import { useController } from 'react-hook-form';
import { BORDER } from '../theme';

interface OptionalSectionProps {
  /** The form's boolean that turns the section on. */
  name: string;
  title: string;
  /** What it means to leave it off. */
  offNote: string;
  children: ReactNode;
}

/** A group of fields with a switch. What was typed is kept while it is off. */
export function OptionalSection({
  name,
  title,
  offNote,
  children,
}: OptionalSectionProps): ReactNode {
  const id = useId();
  const { value, onChange } = useController({ name }).field;
  return (
    <Box
      role="group"
      aria-labelledby={id}
      sx={{ display: 'flex', flexDirection: 'column', gap: 1.5, pt: 2, borderTop: BORDER }}
    >
      <Box
        component="label"
        sx={{ display: 'flex', alignItems: 'center', gap: 1, alignSelf: 'start' }}
      >
        <Typography id={id} variant="h3" component="span">
          {title}
        </Typography>
        <Switch checked={Boolean(value)} onChange={(_event, checked) => onChange(checked)} />
      </Box>
      {value ? children : <Typography color="textSecondary">{offNote}</Typography>}
    </Box>
  );
}
