import AttachFile from '@mui/icons-material/AttachFile';
import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useMessages } from '../locale';
import { FileButton, FileDrop } from './file-drop';
import { FileList } from './file-list';
import { uploadMessages } from './messages';
import type { Uploads } from './use-uploads';

interface UploadAreaProps {
  label: string;
  uploads: Uploads;
  /** In place of the button's usual words. */
  prompt?: string;
  /** Extensions for the file chooser to offer. */
  accept?: string[];
  id?: string;
}

/** A place to drop or choose files, and the list of them. */
export function UploadArea({ label, uploads, prompt, accept, id }: UploadAreaProps): ReactNode {
  const t = useMessages(uploadMessages);
  return (
    <Box sx={{ display: 'flex', flexDirection: 'column', gap: 1 }}>
      <FileDrop hint={label} onFiles={uploads.add}>
        <FileButton
          id={id}
          accept={accept?.map((type) => `.${type}`).join()}
          startIcon={<AttachFile />}
          onFiles={uploads.add}
          sx={{ minHeight: 44, fontWeight: 400, color: 'text.secondary', borderStyle: 'dashed' }}
        >
          {prompt ?? t.dropOrChoose}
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
