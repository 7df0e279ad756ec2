import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useUser } from '@/components/ui/access';
import { useMessages } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import { BORDER, linesAtMost } from '@/components/ui/theme';
import { splitTags } from '@/lib/contract/recordings';
import { recordingMessages } from './messages';
import { Player, type PlayerProps, type Recording } from './player';

const CARD = {
  display: 'flex',
  flexDirection: 'column',
  gap: 1,
  minWidth: 0,
  p: 2,
  pb: 1,
  border: BORDER,
  borderRadius: 1.5,
};

export function Labels({ recording }: { recording: Recording }): ReactNode {
  const t = useMessages(recordingMessages);
  return (
    <Box
      sx={{
        display: 'flex',
        flexWrap: 'wrap',
        gap: 0.5,
        overflow: 'hidden',
        '&:empty': { display: 'none' },
      }}
    >
      {recording.ifOpen === '0' && <Tag tone="warning">{t.isPrivate}</Tag>}
      {splitTags(recording.recordTag).map((tag) => (
        <Tag key={tag}>{tag}</Tag>
      ))}
    </Box>
  );
}

interface RecordingCardProps extends PlayerProps {
  onOpen: () => void;
  onModify: () => void;
  onDelete: () => void;
}

export function RecordingCard({
  recording,
  playback,
  onOpen,
  onModify,
  onDelete,
}: RecordingCardProps): ReactNode {
  const t = useMessages(recordingMessages);
  const isOwn = useUser().id === recording.createBy;
  return (
    <Box component="li" sx={CARD}>
      <div>
        <Typography
          variant="h3"
          component="h2"
          noWrap
          translate="no"
          title={recording.originalFileName}
        >
          {recording.originalFileName}
        </Typography>
        <Typography variant="body2" color="textSecondary">
          {recording.userName}
        </Typography>
      </div>
      <Player recording={recording} playback={playback} />
      <Labels recording={recording} />
      <Typography variant="body2" color="textSecondary" sx={linesAtMost(2)}>
        {recording.recordContent.slice(0, 300)}
      </Typography>
      <Box
        sx={{
          display: 'flex',
          alignItems: 'center',
          mt: 'auto',
          mr: -1,
          '& button': { minWidth: 0 },
        }}
      >
        <Typography component="time" variant="caption" color="textSecondary" sx={{ mr: 'auto' }}>
          {recording.recordTime.slice(0, 16)}
        </Typography>
        <Button size="small" variant="text" color="primary" onClick={onOpen}>
          {t.detail}
        </Button>
        {isOwn && (
          <>
            <Button size="small" variant="text" color="primary" onClick={onModify}>
              {t.modify}
            </Button>
            <Button size="small" variant="text" color="error" onClick={onDelete}>
              {t.remove}
            </Button>
          </>
        )}
      </Box>
    </Box>
  );
}
