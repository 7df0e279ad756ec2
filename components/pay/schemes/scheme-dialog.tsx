import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import OutlinedInput from '@mui/material/OutlinedInput';
import Typography from '@mui/material/Typography';
import { useRef, useState, type FocusEvent, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { SelectField } from '@/components/ui/form/choice-fields';
import { FieldRows } from '@/components/ui/form/field-rows';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useLocale, useMessages } from '@/components/ui/locale';
import { useCall } from '@/components/ui/use-call';
import { useSettled } from '@/components/ui/use-settled';
import { api } from '@/lib/client/api';
import { withThousands } from '@/lib/common/decimals';
import { yuanOf } from '@/lib/common/money';
import type { Read, ReplyOf, RequestOf } from '@/lib/contract/call';
import {
  BASES,
  createScheme,
  MOST_SCHEME_LINES,
  previewScheme,
  schemeForm,
  updateScheme,
  type payItem,
  type scheme,
} from '@/lib/contract/pay-schemes';
import { VARIABLE_NAMES } from '@/lib/contract/pay-words';
import { schemeMessages } from './messages';

type Scheme = Read<typeof scheme>;
type Values = Read<typeof schemeForm>;
type Preview = ReplyOf<typeof previewScheme>;

const BLANK: Values = { name: '', basis: 'workdays', sickPercent: '80', coverDay: '15', lines: [] };
const SAMPLE = { wage: '8700', overtimeWorkday: '2', leaveDays: '1', serviceYears: '3' };
const PART = { display: 'grid', gap: 1, p: 1.5, borderRadius: 1.5, bgcolor: 'action.hover' };
const SAMPLES = {
  display: 'grid',
  gridTemplateColumns: 'repeat(auto-fill, minmax(145px, 1fr))',
  gap: 1,
};

/** The server reads the formulas as they are typed. Lines that have no item yet are left out. */
function usePreview(
  values: Values,
  typed: Record<string, string>,
): { asks: Preview['asks']; of: (at: number) => Preview['list'][number] } {
  const sample = Object.fromEntries(
    Object.entries(typed).map(([key, text]) => [key, yuanOf(text)]),
  );
  const { basis, sickPercent } = values;
  const lines = values.lines.filter(({ itemId, formula }) => itemId && formula.trim());
  const asked = JSON.stringify({ basis, sickPercent, lines, sample });
  const request = JSON.parse(useSettled(asked)) as RequestOf<typeof previewScheme>;
  const enabled = previewScheme.request.safeParse(request).success;
  const { data } = useCall(previewScheme, request, {
    enabled,
    quiet: true,
    keepPrevious: true,
    staleMs: 0,
  });
  return {
    asks: data?.asks ?? [],
    of: (at) => (enabled && data?.list[lines.findIndex((line) => line === values.lines[at])]) || {},
  };
}

export function SchemeDialog(
  props: EditorProps<Scheme> & { items: Read<typeof payItem>[]; model?: Scheme },
): ReactNode {
  const { row, items, model, title, save, onClose } = props;
  const [t, { locale }] = [useMessages(schemeMessages), useLocale()];
  const form = useCallForm<Values>({
    schema: schemeForm,
    defaultValues: row ?? { ...BLANK, lines: model?.lines ?? [{ itemId: '', formula: '' }] },
    onSubmit: (values) =>
      save(
        row
          ? api(updateScheme, { ...row, ...values }, { quiet: true })
          : api(createScheme, values, { quiet: true }),
      ),
  });
  const values = useWatch({ control: form.control }) as Values;
  const [sample, setSample] = useState<Record<string, string>>(SAMPLE);
  const preview = usePreview(values, sample);

  const lastFocused = useRef<HTMLTextAreaElement>(undefined);
  const lines = useRef<HTMLDivElement>(null);
  const remember = ({ target }: FocusEvent): void => {
    if (target instanceof HTMLTextAreaElement) lastFocused.current = target;
  };
  const insert = (name: string): void => {
    const all = [...(lines.current?.querySelectorAll<HTMLTextAreaElement>('textarea[name]') ?? [])];
    const box = all.find((one) => one === lastFocused.current) ?? all.at(-1);
    if (!box) return;
    box.setRangeText(`[${name}]`, box.selectionStart, box.selectionEnd, 'end');
    form.setValue(`lines.${all.indexOf(box)}.formula`, box.value, { shouldDirty: true });
    box.focus();
  };
  const named = items.filter(
    ({ id, source }) => source !== 'formula' || values.lines.some(({ itemId }) => itemId === id),
  );
  const names = [
    ...Object.values(VARIABLE_NAMES).map((name) => name[locale]),
    ...named.map(({ label }) => label),
  ];
  const options = items
    .filter(({ source }) => source === 'formula')
    .map(({ id, label }) => ({ value: id, label }));

  return (
    <FormDialog title={title} width={880} form={form} onClose={onClose}>
      <FormRow columns="3fr 4fr 2fr 3fr">
        <TextField name="name" label={t.name} required autoFocus />
        <SelectField
          name="basis"
          label={t.basis}
          required
          options={BASES.map((value) => ({ value, label: t[value] }))}
        />
        <TextField name="sickPercent" label={t.sickPercent} inputMode="decimal" required />
        <TextField
          name="coverDay"
          label={t.coverDay}
          hint={t.coverHint}
          inputMode="numeric"
          required
        />
      </FormRow>
      <div ref={lines} onFocus={remember}>
        <FieldRows
          name="lines"
          blank={{ itemId: '', formula: '' }}
          least={1}
          most={MOST_SCHEME_LINES}
          columns="170px minmax(0, 1fr)"
          addLabel={t.addLine}
          removeLabel={t.removeLine}
        >
          {(path) => {
            const at = Number(path.split('.')[1]);
            const { amount, fault } = preview.of(at);
            const isMarked = form.getFieldState(`lines.${at}.formula`).invalid;
            return (
              <>
                <SelectField name={`${path}.itemId`} label={t.item} required options={options} />
                <Box sx={{ gridColumn: { xs: '1 / -1', sm: 'auto' } }}>
                  <TextField name={`${path}.formula`} label={t.formula} required multiline />
                  <Typography
                    role="status"
                    variant="body2"
                    color={fault ? 'error' : 'textSecondary'}
                    sx={{ mt: 0.5, minHeight: 20 }}
                  >
                    {!isMarked && (fault ?? (amount && t.comesTo(withThousands(amount))))}
                  </Typography>
                </Box>
              </>
            );
          }}
        </FieldRows>
      </div>
      <Box role="group" aria-label={t.names} sx={{ display: 'grid', gap: 1 }}>
        <Typography variant="h3">{t.names}</Typography>
        <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 0.5 }}>
          {names.map((name) => (
            <Button key={name} size="small" onClick={() => insert(name)} sx={{ fontWeight: 400 }}>
              {name}
            </Button>
          ))}
        </Box>
        <Typography variant="body2" color="textSecondary">
          {t.grammar}
        </Typography>
      </Box>
      <Box role="group" aria-label={t.sample} sx={PART}>
        <Typography variant="h3">{t.sample}</Typography>
        <Box sx={SAMPLES}>
          {preview.asks.map(({ key, label }) => (
            <Box component="label" key={key} sx={{ fontSize: 13 }}>
              {label}
              <OutlinedInput
                fullWidth
                value={sample[key] ?? ''}
                placeholder="0"
                onChange={({ target }) => setSample({ ...sample, [key]: target.value })}
              />
            </Box>
          ))}
        </Box>
      </Box>
    </FormDialog>
  );
}
