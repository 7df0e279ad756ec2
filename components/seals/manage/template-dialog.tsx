import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { Field } from '@/components/ui/form/field';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { BORDER } from '@/components/ui/theme';
import { api } from '@/lib/client/api';
import { sizeOfSeal, straddleMarks, type Spot } from '@/lib/common/page-marks';
import type { Read } from '@/lib/contract/call';
import {
  createTemplate,
  TEMPLATE_PAGES,
  templateForm,
  updateTemplate,
  type Preset,
  type template,
} from '@/lib/contract/seal-register';
import { sealMessages } from '../messages';
import { PageMarks } from '../place/page-marks';
import { StraddleField } from '../place/straddle-field';
import { manageMessages } from './messages';

const A4 = { width: 595, height: 842 };
const RING =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 42 42"><circle cx="21" cy="21" r="20" fill="#e01e1e22" stroke="#e01e1e" stroke-width="2"/></svg>';
const ANY_SEAL = {
  ...sizeOfSeal({ widthMm: 42, heightMm: 42 }),
  picture: `data:image/svg+xml,${encodeURIComponent(RING)}`,
};

/** A blank page stands for each of the pages that a template can name. */
function Sheets({
  value,
  onChange,
}: {
  value: Preset[];
  onChange: (presets: Preset[]) => void;
}): ReactNode {
  const t = useMessages(manageMessages);
  const straddle = useWatch({ name: 'straddle' }) as number | null;
  const slices = straddle === null ? [] : straddleMarks([A4, A4, A4], ANY_SEAL, straddle);
  const spots = value.map(({ on, x, y }) => ({ page: TEMPLATE_PAGES.indexOf(on) + 1, x, y }));
  const change = (changed: Spot[]): void =>
    onChange(changed.map(({ page, x, y }) => ({ on: TEMPLATE_PAGES[page - 1] ?? 'every', x, y })));
  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: 'repeat(auto-fit, minmax(200px, 1fr))',
        gap: 1.5,
      }}
    >
      {TEMPLATE_PAGES.map((on, at) => (
        <div key={on}>
          <Box
            sx={{ position: 'relative', aspectRatio: '595 / 842', border: BORDER, bgcolor: '#fff' }}
          >
            <PageMarks
              page={at + 1}
              label={t[on]}
              size={A4}
              seal={ANY_SEAL}
              spots={spots}
              slice={slices[at]}
              onChange={change}
            />
          </Box>
          <Typography variant="body2" align="center" sx={{ mt: 0.5 }}>
            {t[on]}
          </Typography>
        </div>
      ))}
    </Box>
  );
}

export function TemplateDialog({
  row,
  title,
  save,
  onClose,
}: EditorProps<Read<typeof template>>): ReactNode {
  const [t, own] = [useMessages(sealMessages), useMessages(manageMessages)];
  const form = useCallForm({
    schema: templateForm,
    defaultValues: {
      name: row?.name ?? '',
      spots: row?.spots ?? [],
      straddle: row?.straddle ?? null,
    },
    onSubmit: (values) =>
      save(
        row
          ? api(updateTemplate, { ...row, ...values }, { quiet: true })
          : api(createTemplate, values, { quiet: true }),
      ),
  });
  return (
    <FormDialog title={title} width={780} form={form} onClose={onClose}>
      <TextField name="name" label={own.name} required autoFocus />
      <Field<Preset[]> name="spots" label={t.positions} hint={own.templateHint}>
        {({ value, onChange }) => <Sheets value={value} onChange={onChange} />}
      </Field>
      <StraddleField />
    </FormDialog>
  );
}
