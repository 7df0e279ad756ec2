import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { FileField } from '@/components/approvals/apply/public';
import { SelectField } from '@/components/ui/form/choice-fields';
import { TextField } from '@/components/ui/form/text-field';
import { IconAction } from '@/components/ui/icon-action';
import { useLocale, useMessages } from '@/components/ui/locale';
import { BORDER } from '@/components/ui/theme';
import type { AttachedFile, Uploads } from '@/components/ui/upload/use-uploads';
import { withSign } from '@/lib/common/money';
import { allowedFor, isOver, nameOfCategory } from '@/lib/contract/claim-rules';
import { claimMessages } from '../messages';
import { applyMessages } from './messages';
import type { Start } from './start';

export interface TypedLine {
  categoryId: string;
  day: string;
  description: string;
  city: string;
  quantity: number | string;
  amount: string;
  invoiceNo: string;
  invoiceCode: string;
  files: AttachedFile[];
}

interface LineFieldsProps {
  at: number;
  categories: Start['categories'];
  allUploads: Map<string, Uploads>;
  onRemove: () => void;
}

const CARD = {
  display: 'grid',
  gap: 1.5,
  minWidth: 0,
  p: 1.5,
  pt: 0.5,
  border: BORDER,
  borderRadius: 1.5,
};

/** Fields share a row for as long as each has this much of it. A date needs more. */
const fitting = (least: number): object => ({
  display: 'flex',
  flexWrap: 'wrap',
  gap: 1.5,
  '& > div': { flex: `1 1 ${least}px` },
  '& > div:has([type=date])': { flexBasis: 150 },
});

export function LineFields({ at, categories, allUploads, onRemove }: LineFieldsProps): ReactNode {
  const [t, own, { locale }] = [
    useMessages(claimMessages),
    useMessages(applyMessages),
    useLocale(),
  ];
  const line = useWatch({ name: `lines.${at}` }) as TypedLine | undefined;
  if (!line) return null;
  const name = (field: keyof TypedLine): string => `lines.${at}.${field}`;
  const category = categories.find(({ id }) => id === line.categoryId);
  const { unit = 'line', cities = [], needsInvoice = true } = category ?? {};
  const allowed = category ? allowedFor(category, line) : '';
  const isOverLimit = isOver(line.amount, allowed);
  const hasCode =
    line.invoiceCode !== '' || line.invoiceNo.normalize('NFKC').replace(/\D/g, '').length === 8;

  return (
    <Box role="group" aria-label={t.line(at + 1)} sx={CARD}>
      <Box sx={{ display: 'flex', alignItems: 'center', mb: -1, mr: -1 }}>
        <Typography variant="body2" sx={{ flex: 1, fontWeight: 600 }}>
          {t.line(at + 1)}
        </Typography>
        <IconAction label={own.removeLine(at + 1)} onClick={onRemove}>
          <Close />
        </IconAction>
      </Box>
      <Box sx={fitting(105)}>
        <SelectField
          name={name('categoryId')}
          label={t.category}
          options={categories.map((one) => ({ value: one.id, label: nameOfCategory(one)[locale] }))}
          required
        />
        <TextField name={name('day')} label={t.day} type="date" required />
        {cities.length > 0 && (
          <SelectField
            name={name('city')}
            label={t.city}
            options={[
              ...cities.map(({ city }) => ({ value: city, label: city })),
              { value: '', label: t.otherCity },
            ]}
            required
          />
        )}
        {unit !== 'line' && (
          <TextField
            name={name('quantity')}
            label={{ night: t.night, day: t.days, person: t.person }[unit]}
            inputMode="numeric"
            required
          />
        )}
        <TextField
          name={name('amount')}
          label={t.amount}
          placeholder="0.00"
          inputMode="decimal"
          hint={allowed ? t.limit(withSign(allowed)) : undefined}
          required
        />
      </Box>
      <Box sx={fitting(200)}>
        <TextField
          name={name('invoiceNo')}
          label={t.invoiceNo}
          placeholder={own.invoiceHint}
          inputMode="numeric"
          required={needsInvoice}
        />
        {hasCode && (
          <TextField
            name={name('invoiceCode')}
            label={t.invoiceCode}
            inputMode="numeric"
            required
          />
        )}
        <TextField
          name={name('description')}
          label={t.description}
          hint={isOverLimit && !category?.isStrict ? own.over(withSign(allowed)) : undefined}
          required={isOverLimit}
        />
      </Box>
      <FileField
        name={name('files')}
        label={t.invoice}
        required={needsInvoice}
        allUploads={allUploads}
      />
    </Box>
  );
}
