import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import OutlinedInput from '@mui/material/OutlinedInput';
import Typography from '@mui/material/Typography';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { isComposing } from '@/components/ui/keyboard';
import { useMessages } from '@/components/ui/locale';
import { tint } from '@/components/ui/theme';
import { externalMessages } from './messages';

export type Answers = [label: string, value: string][];

/** Asks once for each thing that the template left open, however often the mail mentions it. */
export function Blanks(props: { labels: string[]; onFill: (answers: Answers) => void }): ReactNode {
  const t = useMessages(externalMessages);
  const [typed, setTyped] = useState<ReadonlyMap<string, string>>(new Map());
  const answers = props.labels
    .map((label): Answers[number] => [label, typed.get(label)?.trim() ?? ''])
    .filter(([, value]) => value);
  const fillOnEnter = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && !isComposing(event)) props.onFill(answers);
  };

  return (
    <Box
      role="group"
      aria-label={t.blanks}
      sx={{
        display: 'flex',
        flexWrap: 'wrap',
        alignItems: 'end',
        gap: 1,
        p: 1.25,
        borderRadius: 1,
        bgcolor: tint('warning', 0.1),
      }}
    >
      {props.labels.map((label) => (
        <Box key={label} component="label" sx={{ flex: '1 1 120px', minWidth: 0 }}>
          <Typography variant="caption" component="div" translate="no">
            {label}
          </Typography>
          <OutlinedInput
            fullWidth
            value={typed.get(label) ?? ''}
            onChange={(event) => setTyped(new Map(typed).set(label, event.target.value))}
            onKeyDown={fillOnEnter}
            sx={{ bgcolor: 'background.paper' }}
          />
        </Box>
      ))}
      <Button disabled={answers.length === 0} onClick={() => props.onFill(answers)}>
        {t.fillIn}
      </Button>
    </Box>
  );
}
