import ChevronLeft from '@mui/icons-material/ChevronLeft';
import ChevronRight from '@mui/icons-material/ChevronRight';
import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { IconAction } from '../icon-action';
import { useMessages } from '../locale';
import { previewMessages } from './messages';

interface FileStepperProps<File> {
  files: File[];
  /** Negative for a file that is not among them. */
  at: number;
  onShow: (file: File) => void;
}

/** Previous and next, at the start of a dialog's actions. */
export function FileStepper<File>({ files, at, onShow }: FileStepperProps<File>): ReactNode {
  const t = useMessages(previewMessages);
  if (at < 0 || files.length < 2) return null;
  const step = (by: number): void => onShow(files.at((at + by) % files.length) as File);
  return (
    <Box sx={{ display: 'flex', alignItems: 'center', gap: 0.5, mr: 'auto', fontSize: 13 }}>
      <IconAction label={t.previous} onClick={() => step(-1)}>
        <ChevronLeft />
      </IconAction>
      {at + 1} / {files.length}
      <IconAction label={t.next} onClick={() => step(1)}>
        <ChevronRight />
      </IconAction>
    </Box>
  );
}
