import Add from '@mui/icons-material/Add';
import ArrowUpward from '@mui/icons-material/ArrowUpward';
import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useFieldArray } from 'react-hook-form';
import { Fieldset } from '@/components/ui/form/fieldset';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { settingsMessages } from './messages';

interface RowsProps {
  name: string;
  label: string;
  hint: string;
  addLabel: string;
  blank: object;
  most: number;
  isOrdered?: boolean;
  /** The fields of the row with this path. */
  children: (path: string) => ReactNode;
}

const FIELDS = {
  flex: 1,
  display: 'grid',
  gridTemplateColumns: 'repeat(auto-fit, minmax(110px, 1fr))',
  gap: 1,
};

/** A list within a form. */
export function Rows(props: RowsProps): ReactNode {
  const t = useMessages(settingsMessages);
  const { fields, append, remove, swap } = useFieldArray({ name: props.name });
  return (
    <Fieldset label={props.label}>
      <Typography variant="caption" color="textSecondary">
        {props.hint}
      </Typography>
      {fields.map(({ id }, at) => (
        <Box key={id} sx={{ display: 'flex', alignItems: 'start', gap: 0.5 }}>
          <Box sx={FIELDS}>{props.children(`${props.name}.${at}`)}</Box>
          {props.isOrdered && (
            <IconAction
              label={t.up(at + 1)}
              onClick={() => swap(at, at - 1)}
              sx={{ mt: 3, visibility: at ? undefined : 'hidden' }}
            >
              <ArrowUpward />
            </IconAction>
          )}
          <IconAction label={t.remove(at + 1)} onClick={() => remove(at)} sx={{ mt: 3 }}>
            <Close />
          </IconAction>
        </Box>
      ))}
      <Button
        size="small"
        startIcon={<Add />}
        disabled={fields.length >= props.most}
        onClick={() => append(props.blank)}
        sx={{ justifySelf: 'start' }}
      >
        {props.addLabel}
      </Button>
    </Fieldset>
  );
}
