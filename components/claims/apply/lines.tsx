import Add from '@mui/icons-material/Add';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { useFieldArray, useFormContext, useFormState } from 'react-hook-form';
import { useMessages } from '@/components/ui/locale';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { useUploads, type AttachedFile, type Uploads } from '@/components/ui/upload/use-uploads';
import { useToday } from '@/components/ui/use-today';
import { MB } from '@/lib/common/file-size';
import { MOST_LINES } from '@/lib/contract/claims';
import { uploadFile } from '@/lib/contract/storage';
import { claimMessages } from '../messages';
import { LineFields, type TypedLine } from './line-fields';
import { applyMessages } from './messages';
import type { Start } from './start';

interface LinesProps {
  categories: Start['categories'];
  allUploads: Map<string, Uploads>;
}

/** Each file that is given to the whole list becomes a line. */
export function Lines({ categories, allUploads }: LinesProps): ReactNode {
  const [t, own, today] = [useMessages(claimMessages), useMessages(applyMessages), useToday()];
  const { getValues } = useFormContext<{ lines: TypedLine[] }>();
  const { fields, append, remove } = useFieldArray({ name: 'lines', keyName: '-key' });
  const { isSubmitted } = useFormState({ name: 'lines' });
  const add = (files: AttachedFile[]): void => {
    const { categoryId = categories[0]?.id ?? '', day = today } = getValues('lines').at(-1) ?? {};
    const blank = {
      description: '',
      city: '',
      quantity: 1,
      amount: '',
      invoiceNo: '',
      invoiceCode: '',
    };
    append({ ...blank, categoryId, day, files }, { shouldFocus: false });
  };

  const limits = { count: MOST_LINES - fields.length, bytesEach: 50 * MB };
  const arriving = useUploads(uploadFile, { limits });
  const take = useEffectEvent(() => {
    for (const file of arriving.files) {
      add([file]);
      arriving.remove(file);
    }
  });
  useEffect(() => take(), [arriving.files]);
  useEffect(() => void allUploads.set('lines', arriving));

  return (
    <Box
      role="group"
      aria-label={t.expenses}
      sx={{ display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: 1.5 }}
    >
      {fields.map((field, at) => (
        <LineFields
          key={field['-key']}
          {...{ at, categories, allUploads }}
          onRemove={() => remove(at)}
        />
      ))}
      {fields.length < MOST_LINES && (
        <Box
          sx={{
            display: 'grid',
            gridTemplateColumns: { xs: 'minmax(0, 1fr)', sm: 'minmax(0, 1fr) auto' },
            gap: 1,
          }}
        >
          <UploadArea label={own.dropInvoices} prompt={own.dropInvoices} uploads={arriving} />
          <Button startIcon={<Add />} onClick={() => add([])} sx={{ height: 44 }}>
            {own.addLine}
          </Button>
        </Box>
      )}
      {isSubmitted && fields.length === 0 && (
        <Typography role="alert" variant="caption" color="error">
          {own.noLines}
        </Typography>
      )}
    </Box>
  );
}
