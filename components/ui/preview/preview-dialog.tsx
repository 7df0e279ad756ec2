import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { BASE_PATH } from '@/lib/common/paths';
import { Dialog } from '../dialog';
import { useMessages } from '../locale';
import { DownloadButton } from './download-button';
import { FilePreview } from './file-preview';
import { FileStepper } from './file-stepper';
import type { PreviewedFile } from './kinds';
import { previewMessages } from './messages';

interface PreviewDialogProps {
  files: PreviewedFile[];
  first: PreviewedFile;
  onClose: () => void;
}

export function PreviewDialog({ files, first, onClose }: PreviewDialogProps): ReactNode {
  const t = useMessages(previewMessages);
  const [file, setFile] = useState(first);
  const at = files.findIndex(({ url }) => url === file.url);
  const query = new URLSearchParams({ url: file.url, hideMenu: '1' });

  const actions = (
    <>
      <FileStepper files={files} at={at} onShow={setFile} />
      <Button
        href={`${BASE_PATH}/file/filePreview?${query}`}
        target="_blank"
        sx={{ display: { xs: 'none', sm: 'inline-flex' } }}
      >
        {t.newWindow}
      </Button>
      <DownloadButton file={file} />
    </>
  );
  return (
    <Dialog
      width={1000}
      title={<span translate="no">{file.name}</span>}
      actions={actions}
      onClose={onClose}
    >
      <Box sx={{ display: 'flex', height: '100vh', minHeight: 0 }}>
        <FilePreview file={file} />
      </Box>
    </Dialog>
  );
}
