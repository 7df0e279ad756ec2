import AttachFile from '@mui/icons-material/AttachFile';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { Field, type Control } from '@/components/ui/form/field';
import { TextField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { FileButton } from '@/components/ui/upload/file-drop';
import { FileList } from '@/components/ui/upload/file-list';
import { useUploads, type AttachedFile } from '@/components/ui/upload/use-uploads';
import { MB } from '@/lib/common/file-size';
import { exceeds, withSign } from '@/lib/common/money';
import { PURCHASE_LIMITS } from '@/lib/contract/purchase';
import { uploadFile } from '@/lib/contract/storage';
import { purchaseMessages } from '../messages';
import { useTotal } from './line-fields';
import { FieldRows } from '@/components/ui/form/field-rows';

const BLANK_QUOTE = { supplier: '', amount: '', fileUrl: '' };
const LIMITS = { count: 1, bytesEach: 50 * MB };

interface QuoteRule {
  quotesFrom: string;
  quoteCount: number;
}

/** Its value is the file's address. `known` are the files that the form began with. */
function QuoteFile({
  id,
  value,
  onChange,
  known,
}: Control<string> & { known: AttachedFile[] }): ReactNode {
  const t = useMessages(purchaseMessages);
  const { files, running, add, remove } = useUploads(uploadFile, {
    limits: LIMITS,
    initial: known.filter(({ url }) => url === value),
  });
  const url = files[0]?.url ?? '';
  const adopt = useEffectEvent((next: string) => next !== value && onChange(next));
  useEffect(() => void adopt(url), [url]);
  return files.length + running.length > 0 ? (
    <FileList label={t.quoteFile} files={files} running={running} onRemove={remove} />
  ) : (
    <FileButton id={id} startIcon={<AttachFile />} onFiles={add}>
      {t.chooseFile}
    </FileButton>
  );
}

/** Asked for only while the quotes are too few, but never hidden with words in it. */
function SoleReason({ quotesFrom, quoteCount }: QuoteRule): ReactNode {
  const t = useMessages(purchaseMessages);
  const [quotes, typed] = useWatch({ name: ['quotes', 'soleReason'] }) as [unknown[], string];
  const isNeeded = !exceeds(quotesFrom, useTotal()) && quotes.length < quoteCount;
  return (
    (isNeeded || typed !== '') && (
      <TextField name="soleReason" label={t.soleReason} required={isNeeded} multiline minRows={2} />
    )
  );
}

export function QuoteFields({ known, ...rule }: QuoteRule & { known: AttachedFile[] }): ReactNode {
  const t = useMessages(purchaseMessages);
  return (
    <Panel title={t.quotes}>
      <Box sx={{ display: 'grid', gap: 1.5 }}>
        <Typography variant="body2" color="textSecondary">
          {t.quoteRule(withSign(rule.quotesFrom), rule.quoteCount)}
        </Typography>
        <FieldRows
          name="quotes"
          blank={BLANK_QUOTE}
          least={0}
          most={PURCHASE_LIMITS.quotes}
          columns="3fr 2fr minmax(0, 5fr)"
          addLabel={t.addQuote}
          removeLabel={t.removeQuote}
        >
          {(path) => (
            <>
              <TextField name={`${path}.supplier`} label={t.supplier} required />
              <TextField name={`${path}.amount`} label={t.quoted} placeholder="0.00" required />
              <Box sx={{ gridColumn: { xs: '1 / -1', sm: 'auto' } }}>
                <Field<string> name={`${path}.fileUrl`} label={t.quoteFile} required>
                  {(control) => <QuoteFile {...control} known={known} />}
                </Field>
              </Box>
            </>
          )}
        </FieldRows>
        <SoleReason {...rule} />
      </Box>
    </Panel>
  );
}
