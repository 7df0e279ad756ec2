import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useController, useFormContext, useWatch } from 'react-hook-form';
import { useMessages } from '@/components/ui/locale';
import { Select } from '@/components/ui/select';
import { LoadingState } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { messageOf } from '@/lib/client/call-error';
import type { Spot } from '@/lib/common/page-marks';
import type { Read } from '@/lib/contract/call';
import type { template } from '@/lib/contract/seal-register';
import { inspectPdf, MOST_SPOTS } from '@/lib/contract/seals';
import { sealMessages } from '../messages';
import type { Seal } from '../parts';
import { MarkedPdf } from './marked-pdf';
import { SEAL_DRAG } from './page-marks';
import { StraddleField } from './straddle-field';

type Template = Read<typeof template>;

function spotsOf({ spots }: Template, count: number): Spot[] {
  const every = Array.from({ length: count }, (_, at) => at + 1);
  return spots
    .flatMap(({ on, x, y }) =>
      ({ first: [1], last: [count], every })[on].map((page) => ({ page, x, y })),
    )
    .slice(0, MOST_SPOTS);
}

interface PlacingProps {
  file: { url: string; name: string };
  seal: Seal;
  templates: Template[];
}

/** Inside a form that has `spots` and `straddle`. */
export function Placing({ file, seal, templates }: PlacingProps): ReactNode {
  const [t, { setValue }] = [useMessages(sealMessages), useFormContext()];
  const { field, fieldState } = useController({ name: 'spots' });
  const straddle = useWatch({ name: 'straddle' }) as number | null;
  const { data, error } = useCall(inspectPdf, { url: file.url }, { once: true, quiet: true });
  if (!data) return error ? <Alert severity="error">{messageOf(error)}</Alert> : <LoadingState />;

  const isLong = data.pages.length > 1;
  const apply = (id: string): void => {
    const chosen = templates.find((one) => one.id === id);
    if (!chosen) return;
    field.onChange(spotsOf(chosen, data.pages.length));
    setValue('straddle', isLong ? (chosen.straddle ?? null) : null);
  };
  return (
    <Box
      role="group"
      aria-label={t.positions}
      sx={{ display: 'flex', flexDirection: 'column', gap: 1 }}
    >
      {data.isSigned && <Alert severity="warning">{t.alreadySigned}</Alert>}
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1.5 }}>
        <img
          src={seal.preview}
          alt={seal.name}
          onDragStart={({ dataTransfer }) => {
            dataTransfer.clearData();
            dataTransfer.setData(SEAL_DRAG, seal.id);
          }}
          style={{ height: 56, padding: 2, borderRadius: 6, background: '#fff', cursor: 'grab' }}
        />
        <Typography variant="body2" color="textSecondary" sx={{ flex: '1 1 160px' }}>
          {t.placeHint}
        </Typography>
        {templates.length > 0 && (
          <Select
            label={t.template}
            value=""
            options={[
              { value: '', label: t.template },
              ...templates.map(({ id, name }) => ({ value: id, label: name })),
            ]}
            onChange={apply}
            sx={{ width: 'auto' }}
          />
        )}
        {isLong && <StraddleField />}
      </Box>
      {fieldState.error && (
        <Alert severity="error" ref={(alert) => alert?.scrollIntoView({ block: 'nearest' })}>
          {fieldState.error.message}
        </Alert>
      )}
      <MarkedPdf
        {...{ file, seal, straddle }}
        pages={data.pages}
        spots={field.value as Spot[]}
        onChange={field.onChange}
      />
    </Box>
  );
}
