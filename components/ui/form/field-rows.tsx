import Add from '@mui/icons-material/Add';
import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useFieldArray, useFormState } from 'react-hook-form';
import { IconAction } from '../icon-action';
import { BORDER } from '../theme';

interface FieldRowsProps {
  name: string;
  blank: object;
  least: number;
  most: number;
  /** Of a wide screen. A phone has two. */
  columns: string;
  addLabel: string;
  removeLabel: (place: number) => string;
  /** Beside the button that adds one. */
  foot?: ReactNode;
  children: (path: string) => ReactNode;
}

const ROW = { display: 'flex', alignItems: 'flex-start', gap: 0.5, pb: 1.5, borderBottom: BORDER };

/** A list in a form, whose rows can be added and removed. */
export function FieldRows({
  name,
  blank,
  least,
  most,
  columns,
  ...props
}: FieldRowsProps): ReactNode {
  const { fields, append, remove } = useFieldArray({ name });
  const error = useFormState({ name }).errors[name];
  const fault = (error?.root ?? error)?.message;
  const gridTemplateColumns = { xs: 'repeat(2, minmax(0, 1fr))', sm: columns };
  return (
    <Box sx={{ display: 'grid', gap: 1.5 }}>
      {fields.map(({ id }, at) => (
        <Box key={id} sx={ROW}>
          <Box sx={{ flex: 1, minWidth: 0, display: 'grid', gridTemplateColumns, gap: 1 }}>
            {props.children(`${name}.${at}`)}
          </Box>
          <IconAction
            label={props.removeLabel(at + 1)}
            disabled={fields.length <= least}
            onClick={() => remove(at)}
            sx={{ mt: 3 }}
          >
            <Close />
          </IconAction>
        </Box>
      ))}
      <Box sx={{ display: 'flex', alignItems: 'center', justifyContent: 'space-between', gap: 1 }}>
        <Button
          size="small"
          startIcon={<Add />}
          disabled={fields.length >= most}
          onClick={() => append(blank)}
        >
          {props.addLabel}
        </Button>
        {props.foot}
      </Box>
      {typeof fault === 'string' && (
        <Typography role="alert" variant="caption" color="error">
          {fault}
        </Typography>
      )}
    </Box>
  );
}
