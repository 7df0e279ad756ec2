import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useEffect, type ReactNode } from 'react';
import { RequestPanel } from '@/components/approvals/panel/public';
import { useMessages } from '@/components/ui/locale';
import { PAGE_GUTTER } from '@/components/ui/page';
import { FilePreview } from '@/components/ui/preview/file-preview';
import { useRoute } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { getContract, previewContract } from '@/lib/contract/contracts';
import { contractMessages } from '../messages';
import { POLL_MS, StatusTag, useRefreshContracts, useWords, type Detail } from '../parts';
import { PdfStage } from '../pdf-stage';
import { Actions } from './actions';
import { Comparison, Files, History, Terms } from './summary';

const COLUMN = { display: 'flex', flexDirection: 'column', gap: 2, minWidth: 0 };

function Preview({ id, version }: Detail): ReactNode {
  const t = useMessages(contractMessages);
  return (
    <Loaded query={useCall(previewContract, { id, version }, { once: true, quiet: true })}>
      {({ pdf }) => <PdfStage label={t.preview} base64={pdf} />}
    </Loaded>
  );
}

function Notices({ asking, isSuperseded, mayRead }: Detail): ReactNode {
  const t = useMessages(contractMessages);
  const warnings = [
    ...(asking?.isOpenEndedDue ? [t.openEndedDue] : []),
    ...(asking?.warnings ?? []),
  ];
  return (
    <>
      {asking?.faults.map((text) => (
        <Alert key={text} severity="error">
          {text}
        </Alert>
      ))}
      {warnings.map((text) => (
        <Alert key={text} severity="warning">
          {text}
        </Alert>
      ))}
      {!mayRead && <Alert severity="info">{isSuperseded ? t.superseded : t.notReadable}</Alert>}
    </>
  );
}

function Contents({ detail }: { detail: Detail }): ReactNode {
  const [refresh, { setTitle }, { kindOf }] = [useRefreshContracts(), useRoute(), useWords()];
  const { asking, mayRead, requestId, scans, sealedHash } = detail;
  const title = `${detail.userName} · ${kindOf(detail)}`;
  useEffect(() => setTitle(title), [title, setTitle]);
  const file = sealedHash ? detail.document : (scans[0] ?? detail.document);
  const shown = asking && mayRead ? <Preview {...detail} /> : file && <FilePreview file={file} />;
  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: shown
          ? { xs: 'minmax(0, 1fr)', md: '420px minmax(0, 1fr)' }
          : 'minmax(0, 620px)',
        gridTemplateRows: 'auto 1fr',
        gap: 2.5,
        px: PAGE_GUTTER,
        py: 2,
      }}
    >
      <Box sx={COLUMN}>
        <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
          <Typography variant="h2" component="h1" translate="no" sx={{ overflowWrap: 'anywhere' }}>
            {title}
          </Typography>
          <StatusTag {...detail} />
        </Box>
        <Notices {...detail} />
        <Actions detail={detail} />
        <Comparison {...detail} />
        <Terms {...detail} />
      </Box>
      {shown && (
        <Box
          sx={{
            display: 'flex',
            gridRow: { md: '1 / 3' },
            gridColumn: { md: 2 },
            position: { md: 'sticky' },
            top: 16,
            height: 'max(420px, 100vh - 125px)',
            minWidth: 0,
          }}
        >
          {shown}
        </Box>
      )}
      <Box sx={COLUMN}>
        {requestId && (
          <RequestPanel key={requestId} id={requestId} onChange={() => void refresh()} />
        )}
        <Files {...detail} />
        <History {...detail} />
      </Box>
    </Box>
  );
}

/** A contract, or one request about it. */
export function ContractPage(): ReactNode {
  const { id, formId } = useRoute().params;
  const query = useCall(getContract, { id, formId }, { quiet: true, staleMs: 0, pollMs: POLL_MS });
  return <Loaded query={query}>{(detail) => <Contents detail={detail} />}</Loaded>;
}
