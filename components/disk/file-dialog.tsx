import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import LockOutlined from '@mui/icons-material/LockOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { FilePreview } from '@/components/ui/preview/file-preview';
import { FileStepper } from '@/components/ui/preview/file-stepper';
import { EmptyState, Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { useCall } from '@/components/ui/use-call';
import { getItem } from '@/lib/contract/disk';
import type { Item } from './items';
import { diskMessages } from './messages';

interface FileDialogProps {
  id: string;
  /** The files in the list behind it, to step through. */
  files: Item[];
  onOpen: (id: string) => void;
  onClose: () => void;
}

export function FileDialog({ id, files, onOpen, onClose }: FileDialogProps): ReactNode {
  const t = useMessages(diskMessages);
  const at = files.findIndex((file) => file.id === id);
  const asked = useCall(getItem, { id }, { enabled: at < 0, quiet: true });
  const file = files[at] ?? asked.data;

  const actions = file && (
    <>
      <FileStepper files={files} at={at} onShow={(other) => onOpen(other.id)} />
      {file.url && file.actions.includes('download') ? (
        <Button
          variant="contained"
          color="primary"
          startIcon={<FileDownloadOutlined />}
          href={`${file.url}?download=1`}
          download
        >
          {t.download}
        </Button>
      ) : (
        <Box sx={{ alignSelf: 'center' }}>
          <Tag>{t.viewOnly}</Tag>
        </Box>
      )}
    </>
  );
  return (
    <Dialog
      width={1000}
      title={<span translate="no">{file?.name ?? t.title}</span>}
      actions={actions}
      onClose={onClose}
    >
      <Box sx={{ display: 'flex', height: '100vh', minHeight: 0 }}>
        <Loaded query={{ ...asked, data: file }}>
          {({ name, url, size }) =>
            url ? (
              <FilePreview file={{ name, url, size }} />
            ) : (
              <EmptyState icon={<LockOutlined />} title={t.viewOnly} detail={t.viewOnlyDetail} />
            )
          }
        </Loaded>
      </Box>
    </Dialog>
  );
}
