import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useEffect, type ReactNode } from 'react';
import { RequestPanel } from '@/components/approvals/panel/public';
import { Facts } from '@/components/ui/facts';
import { useLocale, useMessages } from '@/components/ui/locale';
import { PAGE_GUTTER } from '@/components/ui/page';
import { FilePreview } from '@/components/ui/preview/file-preview';
import { useRoute, useRouteParam } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { FileList } from '@/components/ui/upload/file-list';
import { useCall } from '@/components/ui/use-call';
import type { ReplyOf } from '@/lib/contract/call';
import { USE_NAMES } from '@/lib/contract/seal-words';
import { getUse } from '@/lib/contract/seals';
import { KeeperActions } from './keeper-actions';
import { sealMessages } from './messages';
import { POLL_MS, StateTag, useRefreshSeals } from './parts';
import { MarkedPdf, STAGE_HEIGHT } from './place/marked-pdf';

type Detail = ReplyOf<typeof getUse>;

function Summary(detail: Detail): ReactNode {
  const [t, { locale }] = [useMessages(sealMessages), useLocale()];
  const { type, original, result, spots, straddle, seal } = detail;
  const pages = [...new Set(spots.map(({ page }) => page))].sort((one, other) => one - other);
  const positions = [
    pages.length > 0 && t.placed(pages.join(', ')),
    straddle != null && t.straddle,
  ];
  const hash = (text: string): ReactNode => text && <code style={{ fontSize: 12 }}>{text}</code>;
  return (
    <Facts
      items={[
        [t.number, detail.number],
        [t.applicant, detail.userName],
        [t.seal, `${seal.name} · ${USE_NAMES[type][locale]}`],
        [t.keepers, seal.keepers.map(({ name }) => name).join(', ')],
        [t.counterparty, detail.counterparty],
        [t.copies, type === 'paper' && detail.copies],
        [t.dueDate, detail.dueDate],
        [t.positions, positions.filter(Boolean).join(' · ')],
        [t.note, detail.note && <span style={{ whiteSpace: 'pre-wrap' }}>{detail.note}</span>],
        [t.doneBy, detail.doneAt && `${detail.keeperName} · ${detail.doneAt.slice(0, 16)}`],
        [t.backAt, detail.backAt.slice(0, 16)],
        [t.reason, detail.voidReason],
        [t.result, result && <FileList label={t.result} files={[result]} />],
        [t.signedAs, detail.signedAs],
        [t.resultHash, hash(detail.resultHash)],
        [t.original, original && <FileList label={t.original} files={[original]} />],
        [t.originalHash, hash(detail.originalHash)],
      ]}
    />
  );
}

function Document(detail: Detail): ReactNode {
  const { type, original, result } = detail;
  if (type === 'pdf' && original && !result) return <MarkedPdf {...detail} file={original} />;
  const file = result ?? original;
  return (
    file && (
      <Box sx={{ display: 'flex', height: STAGE_HEIGHT }}>
        <FilePreview file={file} />
      </Box>
    )
  );
}

const COLUMN = { display: 'flex', flexDirection: 'column', gap: 2, minWidth: 0 };

function Contents({ detail }: { detail: Detail }): ReactNode {
  const [t, refresh, { setTitle }] = [useMessages(sealMessages), useRefreshSeals(), useRoute()];
  useEffect(() => setTitle(detail.title), [detail.title, setTitle]);
  const columns = detail.original
    ? { xs: 'minmax(0, 1fr)', md: '400px minmax(0, 1fr)' }
    : 'minmax(0, 560px)';
  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: columns,
        gridTemplateRows: 'auto 1fr',
        gap: 2.5,
        px: PAGE_GUTTER,
        py: 2,
      }}
    >
      <Box sx={COLUMN}>
        <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
          <Typography variant="h2" component="h1" translate="no" sx={{ overflowWrap: 'anywhere' }}>
            {detail.title}
          </Typography>
          <StateTag {...detail} />
        </Box>
        {detail.isSigned && !detail.result && <Alert severity="warning">{t.alreadySigned}</Alert>}
        <Summary {...detail} />
        <KeeperActions {...detail} />
      </Box>
      {detail.original && (
        <Box sx={{ gridRow: { md: '1 / 3' }, gridColumn: { md: 2 }, minWidth: 0 }}>
          <Document {...detail} />
        </Box>
      )}
      <Box sx={COLUMN}>
        <RequestPanel id={detail.id} onChange={() => void refresh()} />
      </Box>
    </Box>
  );
}

export function RequestPage(): ReactNode {
  const query = useCall(
    getUse,
    { id: useRouteParam('id') },
    { quiet: true, staleMs: 0, pollMs: POLL_MS },
  );
  return <Loaded query={query}>{(detail) => <Contents detail={detail} />}</Loaded>;
}
