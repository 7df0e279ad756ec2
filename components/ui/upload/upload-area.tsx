import AttachFile from '@mui/icons-material/AttachFile';
import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useMessages } from '../locale';
import { FileButton, FileDrop } from './file-drop';
import { FileList } from './file-list';
import { uploadMessages } from './messages';
import type { Uploads } from './use-uploads';

/** A place to drop or choose files, and the list of them. */
export function UploadArea({ label, uploads }: { label: string; uploads: Uploads }): ReactNode {
  const t = useMessages(uploadMessages);
  return (
    <Box sx={{ display: 'flex', flexDirection: 'column', gap: 1 }}>
      <FileDrop hint={label} onFiles={uploads.add}>
        <FileButton
          startIcon={<AttachFile />}
          onFiles={uploads.add}
          sx={{ minHeight: 44, fontWeight: 400, color: 'text.secondary', borderStyle: 'dashed' }}
        >
          {t.dropOrChoose}
        </FileButton>
      </FileDrop>
      <FileList
        label={label}
        files={uploads.files}
        running={uploads.running}
        onRemove={uploads.remove}
      />
    </Box>
  );
}
