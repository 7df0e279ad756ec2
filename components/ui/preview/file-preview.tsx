import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useMemo, useState, type ReactNode } from 'react';
import { formatSize, MB } from '@/lib/common/file-size';
import { useMessages } from '../locale';
import { onDemand } from '../on-demand';
import { Loaded } from '../states';
import { decodeText } from './decode-text';
import { previewKindOf, storedFileHref, type PreviewedFile, type PreviewKind } from './kinds';
import { previewMessages } from './messages';
import { NoPreview } from './no-preview';
import { useFileStart, type FileStart } from './use-file-start';

const PdfPages = onDemand(async () => (await import('./pdf-pages')).PdfPages);

const LIMITS: Record<PreviewKind, number> = { picture: 70 * MB, pdf: 70 * MB, text: MB };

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

function Fetched({ href, kind }: { href: string; kind: PreviewKind }): ReactNode {
  const t = useMessages(previewMessages);
  const show = (start: FileStart): ReactNode => {
    if (kind === 'text') return <PlainText {...start} />;
    if (!start.isWhole) return <NoPreview reason={t.tooLarge(formatSize(LIMITS[kind]))} />;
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

/** Shows a stored picture, PDF or text in the room that it is given. Nothing in the file runs. */
export function FilePreview({ file }: { file: PreviewedFile }): ReactNode {
  const t = useMessages(previewMessages);
  const [kind, href = ''] = [previewKindOf(file), storedFileHref(file.url)];
  return (
    <Box key={href} role="document" aria-label={file.name} tabIndex={0} sx={STAGE}>
      {kind === undefined && <NoPreview reason={t.otherKind} />}
      {kind === 'picture' && <Picture href={href} name={file.name} />}
      {(kind === 'pdf' || kind === 'text') && <Fetched href={href} kind={kind} />}
    </Box>
  );
}
