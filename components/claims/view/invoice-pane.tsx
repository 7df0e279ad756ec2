import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import ReceiptLongOutlined from '@mui/icons-material/ReceiptLongOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { useMessages } from '@/components/ui/locale';
import { FilePreview } from '@/components/ui/preview/file-preview';
import { FileStepper } from '@/components/ui/preview/file-stepper';
import { storedFileHref } from '@/components/ui/preview/kinds';
import { previewMessages } from '@/components/ui/preview/messages';
import { usePreview } from '@/components/ui/preview/use-preview';
import { EmptyState } from '@/components/ui/states';
import { withSign } from '@/lib/common/money';
import { claimMessages } from '../messages';
import type { Detail } from '../parts';
import { viewMessages } from './messages';

const PANE = {
  position: 'sticky',
  top: 12,
  display: 'flex',
  flexDirection: 'column',
  gap: 1,
  height: 'min(100vh - 130px, 760px)',
};

/** One line's files, under what they are to be checked against. */
export function InvoicePane({ claim, at }: { claim: Detail; at: number }): ReactNode {
  const [t, own] = [useMessages(claimMessages), useMessages(viewMessages)];
  const { download } = useMessages(previewMessages);
  const { files = [], invoiceNo, amount = '0.00' } = claim.lines[at] ?? {};
  const [file, setFile] = useState(files[0]);
  const preview = usePreview(files);
  return (
    <Box component="section" aria-label={t.invoice} sx={PANE}>
      <Box sx={{ display: 'flex', alignItems: 'start', gap: 1, '& dl': { flex: 1 } }}>
        <Facts
          items={[
            [t.line(at + 1), [invoiceNo, withSign(amount)].filter(Boolean).join(' · ')],
            [t.buyer, [claim.entityName, claim.entityCode].filter(Boolean).join(' · ')],
          ]}
        />
        {file && preview.buttonFor(file)}
        {file && (
          <Button
            size="small"
            startIcon={<FileDownloadOutlined />}
            href={storedFileHref(file.url) ?? ''}
            download={file.name}
          >
            {download}
          </Button>
        )}
      </Box>
      <FileStepper
        files={files}
        at={files.findIndex(({ url }) => url === file?.url)}
        onShow={setFile}
      />
      {file ? (
        <FilePreview file={file} />
      ) : (
        <EmptyState icon={<ReceiptLongOutlined />} title={own.noInvoice} />
      )}
      {preview.dialog}
    </Box>
  );
}
