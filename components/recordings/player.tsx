import FastForwardRounded from '@mui/icons-material/FastForwardRounded';
import FastRewindRounded from '@mui/icons-material/FastRewindRounded';
import PauseRounded from '@mui/icons-material/PauseRounded';
import PlayArrowRounded from '@mui/icons-material/PlayArrowRounded';
import Box from '@mui/material/Box';
import IconButton from '@mui/material/IconButton';
import Slider from '@mui/material/Slider';
import Typography from '@mui/material/Typography';
import { useEffect, useState, useSyncExternalStore, type ReactNode } from 'react';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { Select } from '@/components/ui/select';
import { tint } from '@/components/ui/theme';
import { fileHref } from '@/lib/client/download';
import type { Read } from '@/lib/contract/call';
import type { recording } from '@/lib/contract/recordings';
import { recordingMessages } from './messages';
import type { Playback, Progress, Track } from './playback';
import { clockText } from './times';

export type Recording = Read<typeof recording>;

export interface PlayerProps {
  recording: Recording;
  playback: Playback;
}

const SKIP_SECONDS = 15;
const SPEEDS = [0.75, 1, 1.25, 1.5, 2].map((speed) => ({
  value: String(speed),
  label: `${speed}×`,
}));
const UNTOUCHED: Progress = { at: 0, isPlaying: false, hasFailed: false };

export function trackOf({ id, recordSrc, seconds }: Recording): Track {
  return { id, src: fileHref(recordSrc) ?? '', seconds };
}

export function Player({
  recording,
  playback,
  isWide,
}: PlayerProps & { isWide?: boolean }): ReactNode {
  const t = useMessages(recordingMessages);
  const track = trackOf(recording);
  // What the browser remembers is unknown to the page that the server renders.
  const isInBrowser = useSyncExternalStore(playback.subscribe, playback.revision, () => -1) >= 0;
  const {
    at,
    seconds = track.seconds,
    isPlaying,
    hasFailed,
  } = isInBrowser ? playback.progressOf(track) : UNTOUCHED;
  const [dragged, setDragged] = useState<number>();
  useEffect(() => playback.show(track.id), [playback, track.id]);
  const skip = (by: number): void =>
    playback.seek(track, Math.max(0, Math.min(at + by, seconds ?? Infinity)));

  return (
    <div>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '0 8px' }}>
        <IconButton
          color="primary"
          aria-label={(isPlaying ? t.pause : t.play)(recording.originalFileName)}
          translate="no"
          onClick={() => (isPlaying ? playback.pause() : playback.play(track))}
          sx={{ borderRadius: '50%', bgcolor: tint('primary') }}
        >
          {isPlaying ? <PauseRounded /> : <PlayArrowRounded />}
        </IconButton>
        <Slider
          size="small"
          aria-label={t.position}
          getAriaValueText={clockText}
          disabled={!seconds}
          max={seconds ?? 1}
          shiftStep={SKIP_SECONDS}
          value={seconds ? (dragged ?? Math.floor(at)) : 0}
          onChange={(_event, to) => setDragged(to)}
          onChangeCommitted={(_event, to) => {
            playback.seek(track, to);
            setDragged(undefined);
          }}
          sx={{ flex: `1 1 ${isWide ? 150 : 60}px`, mx: 0.75 }}
        />
        <Typography
          role="timer"
          variant="caption"
          color="textSecondary"
          sx={{ fontVariantNumeric: 'tabular-nums' }}
        >
          {clockText(dragged ?? at)} / {seconds ? clockText(seconds) : '–:––'}
        </Typography>
        <Box sx={{ display: 'flex', alignItems: 'center', gap: 0.5, ml: 'auto' }}>
          {isWide && (
            <>
              <IconAction label={t.back} onClick={() => skip(-SKIP_SECONDS)}>
                <FastRewindRounded />
              </IconAction>
              <IconAction label={t.forward} onClick={() => skip(SKIP_SECONDS)}>
                <FastForwardRounded />
              </IconAction>
            </>
          )}
          <Select
            label={t.speed}
            value={String(isInBrowser ? playback.speed : 1)}
            options={SPEEDS}
            onChange={(speed) => playback.setSpeed(Number(speed))}
            sx={{ fontSize: 12, '& .MuiSelect-select': { py: 0.25, pl: 1 } }}
          />
        </Box>
      </Box>
      {hasFailed && (
        <Typography role="alert" variant="caption" color="error">
          {t.notPlayed}
        </Typography>
      )}
    </div>
  );
}
