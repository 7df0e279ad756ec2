import Box from '@mui/material/Box';
import FormHelperText from '@mui/material/FormHelperText';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { get, useFormState, useWatch, type FieldError } from 'react-hook-form';
import { TextField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { inTenths, meanOfMarks } from '@/lib/common/scoring';
import { marks as marksSchema } from '@/lib/contract/evaluation';
import { evaluationMessages } from '../messages';
import { scoreText, type Sheet } from '../parts';

/** As the form holds them. */
export const typedMarks = ({ scheme, own }: Sheet): string[] =>
  scheme.criteria.map((_, at) => String(own?.marks[at] ?? ''));

export function MarksFields({
  name,
  sheet: { scheme },
}: {
  name: string;
  sheet: Sheet;
}): ReactNode {
  const t = useMessages(evaluationMessages);
  const mean = meanOfMarks(marksSchema.safeParse(useWatch({ name })).data ?? [], scheme.criteria);
  const fault = (get(useFormState({ name }).errors, name) as FieldError | undefined)?.message;
  return (
    <div>
      <Box
        translate="no"
        sx={{
          display: 'grid',
          gridTemplateColumns: 'repeat(auto-fill, minmax(170px, 1fr))',
          gap: 2,
        }}
      >
        {scheme.criteria.map((one, at) => (
          <TextField
            key={at}
            name={`${name}.${at}`}
            label={`${one.name} · ${one.weight}%`}
            hint={one.hint}
            inputMode="numeric"
          />
        ))}
      </Box>
      <Typography sx={{ mt: 1.5, fontWeight: 500 }}>
        {t.weighted(scoreText(mean && inTenths(mean) / 10))}
      </Typography>
      <FormHelperText error={Boolean(fault)} role={fault ? 'alert' : undefined}>
        {fault ?? t.marksHint}
      </FormHelperText>
    </div>
  );
}
