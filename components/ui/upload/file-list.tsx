import Close from '@mui/icons-material/Close';
import InsertDriveFileOutlined from '@mui/icons-material/InsertDriveFileOutlined';
import Box from '@mui/material/Box';
import CircularProgress from '@mui/material/CircularProgress';
import IconButton from '@mui/material/IconButton';
import Link from '@mui/material/Link';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { fileHref } from '@/lib/client/download';
import { formatSize } from '@/lib/common/file-size';
import { useMessages } from '../locale';
import { uiMessages } from '../messages';
import { usePreview } from '../preview/use-preview';
import { BORDER } from '../theme';
import { uploadMessages } from './messages';
import type { AttachedFile, RunningUpload } from './use-uploads';

const list = {
  display: 'flex',
  flexWrap: 'wrap',
  gap: 1,
  m: 0,
  p: 0,
  '& li': {
    display: 'flex',
    alignItems: 'center',
    gap: 0.75,
    maxWidth: 'min(100%, 340px)',
    height: 32,
    px: 1,
    fontSize: 13,
    border: BORDER,
    borderRadius: 1,
  },
  '& svg, & button': { flexShrink: 0 },
};

function Note({ children }: { children: ReactNode }): ReactNode {
  return (
    <Typography variant="caption" color="textSecondary" sx={{ flexShrink: 0 }}>
      {children}
    </Typography>
  );
}

function Remove({ label, onClick }: { label: string; onClick: () => void }): ReactNode {
  return (
    <IconButton size="small" aria-label={label} onClick={onClick} sx={{ mr: -0.5 }}>
      <Close fontSize="small" />
    </IconButton>
  );
}

interface FileListProps {
  label: string;
  files: AttachedFile[];
  running?: RunningUpload[];
  onRemove?: (file: AttachedFile) => void;
}

export function FileList({ label, files, running = [], onRemove }: FileListProps): ReactNode {
  const ui = useMessages(uiMessages);
  const t = useMessages(uploadMessages);
  const preview = usePreview(files);
  if (files.length + running.length === 0) return null;
  return (
    <>
      <Box component="ul" aria-label={label} sx={list}>
        {files.map((file, index) => (
          <li key={index}>
            <InsertDriveFileOutlined fontSize="small" color="action" />
            <Link
              noWrap
              href={fileHref(file.url)}
              download={file.name}
              target="_blank"
              rel="noreferrer"
              title={file.name}
              color="textPrimary"
            >
              {file.name}
            </Link>
            {file.size !== undefined && <Note>{formatSize(file.size)}</Note>}
            {preview.buttonFor(file)}
            {onRemove && <Remove label={ui.remove(file.name)} onClick={() => onRemove(file)} />}
          </li>
        ))}
        {running.map(({ key, name, fraction, cancel }) => (
          <li key={`running-${key}`}>
            <CircularProgress
              size={16}
              variant="determinate"
              value={fraction * 100}
              aria-label={name}
            />
            <Typography noWrap variant="body2">
              {name}
            </Typography>
            <Note>{Math.floor(fraction * 100)}%</Note>
            <Remove label={t.cancel(name)} onClick={cancel} />
          </li>
        ))}
      </Box>
      {preview.dialog}
    </>
  );
}
