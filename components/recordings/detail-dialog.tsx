import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Link from '@mui/material/Link';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { Loaded } from '@/components/ui/states';
import { FileList } from '@/components/ui/upload/file-list';
import { useCall } from '@/components/ui/use-call';
import { getRecording } from '@/lib/contract/recordings';
import { attachedTo } from './attached';
import { recordingMessages } from './messages';
import type { Playback } from './playback';
import { Player, trackOf, type PlayerProps } from './player';
import { Labels } from './recording-card';
import { splitNotes } from './times';

const STAYS_IN_VIEW = {
  position: 'sticky',
  top: -16,
  zIndex: 1,
  py: 1,
  bgcolor: 'background.paper',
};

function Notes({ recording, playback }: PlayerProps): ReactNode {
  const t = useMessages(recordingMessages);
  return (
    <Typography sx={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere', lineHeight: 1.9 }}>
      {splitNotes(recording.recordContent, recording.seconds).map(({ text, seconds }, at) =>
        seconds === undefined ? (
          text
        ) : (
          <Link
            key={at}
            component="button"
            underline="always"
            aria-label={t.jumpTo(text)}
            onClick={() => playback.play(trackOf(recording), seconds)}
            sx={{ font: 'inherit', verticalAlign: 'baseline' }}
          >
            {text}
          </Link>
        ),
      )}
    </Typography>
  );
}

export function DetailDialog(props: {
  id: string;
  playback: Playback;
  onClose: () => void;
}): ReactNode {
  const { id, playback, onClose } = props;
  const t = useMessages(recordingMessages);
  const query = useCall(getRecording, { id }, { quiet: true });
  const { data } = query;
  const download = data && (
    <Button startIcon={<FileDownloadOutlined />} href={trackOf(data).src} download={data.fileName}>
      {t.download}
    </Button>
  );
  return (
    <Dialog
      width={680}
      title={data ? <span translate="no">{data.originalFileName}</span> : t.title}
      actions={download}
      onClose={onClose}
    >
      <Loaded query={query}>
        {(recording) => (
          <>
            <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
              <Typography variant="body2" color="textSecondary">
                {recording.userName} · {recording.recordTime}
              </Typography>
              <Labels recording={recording} />
            </Box>
            <Box sx={STAYS_IN_VIEW}>
              <Player recording={recording} playback={playback} isWide />
            </Box>
            {recording.recordContent && <Notes recording={recording} playback={playback} />}
            <FileList label={t.attachments} files={attachedTo(recording)} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
