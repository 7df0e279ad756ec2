import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { useMessages } from '../locale';
import { storedFileHref, type PreviewedFile } from './kinds';
import { previewMessages } from './messages';

export function DownloadButton({ file }: { file: PreviewedFile }): ReactNode {
  const t = useMessages(previewMessages);
  return (
    <Button
      variant="contained"
      color="primary"
      startIcon={<FileDownloadOutlined />}
      href={storedFileHref(file.url) ?? ''}
      download={file.name}
    >
      {t.download}
    </Button>
  );
}
