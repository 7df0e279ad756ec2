import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { HtmlFrame } from '@/components/ui/html-frame/html-frame';
import { useMessages } from '@/components/ui/locale';
import { PersonAvatar } from '@/components/ui/person-avatar';
import { FileList } from '@/components/ui/upload/file-list';
import type { AttachedFile } from '@/components/ui/upload/use-uploads';
import { mailMessages } from './messages';

interface MailViewProps {
  name: string;
  address: string;
  time: string;
  /** Stands before the time. */
  note?: ReactNode;
  facts: [label: string, value: ReactNode][];
  files: AttachedFile[];
  content: string;
}

/** A received or sent mail: who, when, its files and its text. */
export function MailView(props: MailViewProps): ReactNode {
  const { name, address, time, note, facts, files, content } = props;
  const t = useMessages(mailMessages);
  const sender = name || address || t.noSender;
  return (
    <>
      <Box sx={{ display: 'flex', gap: 1.5 }}>
        <PersonAvatar name={sender} size={36} />
        <Box sx={{ flex: 1, minWidth: 0 }}>
          <Box
            sx={{
              display: 'flex',
              flexWrap: 'wrap',
              alignItems: 'baseline',
              columnGap: 1,
              mb: 0.5,
            }}
          >
            <Typography sx={{ fontWeight: 600, overflowWrap: 'anywhere' }}>{sender}</Typography>
            <Typography
              variant="body2"
              color="textSecondary"
              sx={{ mr: 'auto', overflowWrap: 'anywhere' }}
            >
              {name && address}
            </Typography>
            {note}
            <Typography variant="body2" color="textSecondary">
              {time}
            </Typography>
          </Box>
          <Box sx={{ maxHeight: 160, overflow: 'auto' }}>
            <Facts items={facts} />
          </Box>
        </Box>
      </Box>
      <FileList label={t.attachments} files={files} />
      <HtmlFrame title={t.body} content={content} />
    </>
  );
}
