import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { formatSize, MB } from '@/lib/common/file-size';
import { useMessages } from '../locale';
import { onDemand } from '../on-demand';
import { useIsActive } from '../route';
import { playAlone } from '../sole-player';
import { Loaded } from '../states';
import { decodeText } from './decode-text';
import { storedFileHref, usePreviewKind, type PreviewedFile } from './kinds';
import { previewMessages } from './messages';
import { NoPreview } from './no-preview';
import { useFileStart, type FileStart } from './use-file-start';

const PdfPages = onDemand(async () => (await import('./pdf-pages')).PdfPages);
const WordPages = onDemand(async () => (await import('./word-pages')).WordPages);
const Sheets = onDemand(async () => (await import('./sheets')).Sheets);
const ServicePreview = onDemand(async () => (await import('./service-preview')).ServicePreview);

/** How much is fetched of each kind. Audio and video stream, and are fetched only to learn why not. */
const LIMITS = {
  picture: 70 * MB,
  pdf: 70 * MB,
  document: 30 * MB,
  workbook: 30 * MB,
  text: MB,
  media: 1,
};

const STAGE = {
  flex: 1,
  display: 'flex',
  flexDirection: 'column',
  gap: 1.5,
  minHeight: 0,
  p: { xs: 1, sm: 2 },
  overflow: 'auto',
  borderRadius: 1,
  bgcolor: 'action.hover',
};

const PICTURE = {
  margin: 'auto',
  maxWidth: '100%',
  maxHeight: '100%',
  objectFit: 'contain',
} as const;

function PlainText({ bytes, isWhole }: FileStart): ReactNode {
  const t = useMessages(previewMessages);
  const text = useMemo(() => decodeText(bytes), [bytes]);
  return (
    <>
      <Box
        component="pre"
        sx={{ m: 0, fontSize: 13, whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}
      >
        {text}
      </Box>
      {!isWhole && (
        <Typography color="textSecondary">{t.cutShort(formatSize(LIMITS.text))}</Typography>
      )}
    </>
  );
}

function Fetched({ href, kind }: { href: string; kind: keyof typeof LIMITS }): ReactNode {
  const t = useMessages(previewMessages);
  const show = (start: FileStart): ReactNode => {
    if (kind === 'text') return <PlainText {...start} />;
    if (kind === 'media') return <NoPreview reason={t.notPlayed} />;
    if (!start.isWhole) return <NoPreview reason={t.tooLarge(formatSize(LIMITS[kind]))} />;
    if (kind === 'document') return <WordPages bytes={start.bytes} />;
    if (kind === 'workbook') return <Sheets bytes={start.bytes} />;
    return kind === 'pdf' ? <PdfPages bytes={start.bytes} /> : <NoPreview reason={t.broken} />;
  };
  return <Loaded query={useFileStart(href, LIMITS[kind])}>{show}</Loaded>;
}

/** An image element cannot tell why it failed, so a failed one is fetched to find out. */
function Picture({ href, name }: { href: string; name: string }): ReactNode {
  const [hasFailed, setFailed] = useState(false);
  if (hasFailed) return <Fetched href={href} kind="picture" />;
  return <img src={href} alt={name} style={PICTURE} onError={() => setFailed(true)} />;
}

function Media({
  href,
  name,
  as: Player,
}: {
  href: string;
  name: string;
  as: 'audio' | 'video';
}): ReactNode {
  const [hasFailed, setFailed] = useState(false);
  const player = useRef<HTMLVideoElement>(null);
  const isActive = useIsActive();
  useEffect(() => {
    if (!isActive) player.current?.pause();
  }, [isActive]);
  if (hasFailed) return <Fetched href={href} kind="media" />;
  return (
    <Player
      ref={player}
      controls
      preload="metadata"
      src={href}
      aria-label={name}
      style={{ ...PICTURE, width: Player === 'audio' ? 480 : undefined }}
      onPlay={({ currentTarget }) => playAlone(currentTarget)}
      onError={() => setFailed(true)}
    />
  );
}

/** Shows a stored file in the room that it is given. Nothing in the file runs. */
export function FilePreview({ file }: { file: PreviewedFile }): ReactNode {
  const t = useMessages(previewMessages);
  const [kind, href = ''] = [usePreviewKind()(file), storedFileHref(file.url)];
  const show = (): ReactNode => {
    if (kind === undefined) return <NoPreview reason={t.otherKind} />;
    if (kind === 'picture') return <Picture href={href} name={file.name} />;
    if (kind === 'audio' || kind === 'video')
      return <Media href={href} name={file.name} as={kind} />;
    if (kind === 'service') return <ServicePreview href={href} name={file.name} />;
    return <Fetched href={href} kind={kind} />;
  };
  return (
    <Box key={href} role="document" aria-label={file.name} translate="no" tabIndex={0} sx={STAGE}>
      {show()}
    </Box>
  );
}
