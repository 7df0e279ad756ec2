import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useEffect, useState, type ReactNode } from 'react';
import { useMessages } from '../locale';
import { LoadingState } from '../states';
import { BORDER, FOCUS_RING } from '../theme';
import { ViewTabs } from '../view-tabs';
import { previewMessages } from './messages';
import { NoPreview } from './no-preview';
import type { OfficeFault } from './office-zip';
import type { Cell, Sheet } from './read-sheets';

const PATIENCE_MS = 20_000;

const GRID = {
  borderSpacing: 0,
  fontSize: 13,
  bgcolor: 'background.paper',
  '& th, & td': { px: 1, py: 0.5, borderRight: BORDER, borderBottom: BORDER },
  '& td > div': {
    width: 'max-content',
    minWidth: 48,
    maxWidth: 360,
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
  },
  '& th': {
    position: 'sticky',
    top: 0,
    fontWeight: 400,
    color: 'text.secondary',
    bgcolor: 'background.default',
  },
  '& tbody th': { top: 'auto', left: 0 },
  '& thead th': { zIndex: 1 },
};

function letterOf(column: number): string {
  return (
    (column < 26 ? '' : letterOf(Math.floor(column / 26) - 1)) +
    String.fromCharCode(65 + (column % 26))
  );
}

function GridCell({ text, isNumber, rowSpan, colSpan }: Cell): ReactNode {
  const margins = colSpan ? '0 auto' : isNumber && '0 0 0 auto';
  const style = margins
    ? ({ margin: margins, textAlign: colSpan ? 'center' : 'end' } as const)
    : undefined;
  return (
    <td rowSpan={rowSpan} colSpan={colSpan}>
      {text && <div style={style}>{text}</div>}
    </td>
  );
}

function Grid({ name, rows }: Sheet): ReactNode {
  return (
    <Box
      role="group"
      aria-label={name}
      tabIndex={0}
      sx={{ flex: 1, overflow: 'auto', '&:focus-visible': FOCUS_RING }}
    >
      <Box component="table" sx={GRID}>
        <thead>
          <tr>
            <td />
            {rows[0]?.map((_, column) => (
              <th key={column}>{letterOf(column)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              <th scope="row">{row + 1}</th>
              {cells.map((cell, column) => cell && <GridCell key={column} {...cell} />)}
            </tr>
          ))}
        </tbody>
      </Box>
    </Box>
  );
}

/** The values of a workbook. A worker reads it, so that a heavy one never holds up the page. */
export function Sheets({ bytes }: { bytes: Uint8Array }): ReactNode {
  const t = useMessages(previewMessages);
  const [read, setRead] = useState<Sheet[] | OfficeFault>();
  const [shown, setShown] = useState('0');
  useEffect(() => {
    const worker = new Worker(new URL('./sheets-worker.ts', import.meta.url), { type: 'module' });
    const end = (outcome?: Sheet[] | OfficeFault): void => {
      clearTimeout(timer);
      worker.terminate();
      if (outcome) setRead(outcome);
    };
    const timer = setTimeout(() => end('tooComplex'), PATIENCE_MS);
    worker.onmessage = ({ data }: MessageEvent<Sheet[] | OfficeFault>) => end(data);
    worker.onerror = () => end('broken');
    worker.postMessage(bytes);
    return () => end();
  }, [bytes]);

  if (!read) return <LoadingState />;
  if (typeof read === 'string') return <NoPreview reason={t[read]} />;
  const sheet = read[Number(shown)];
  const views = read.map(({ name }, at) => ({ value: String(at), label: name }));
  return (
    <Box
      translate="no"
      sx={{ flex: 1, display: 'flex', flexDirection: 'column', minHeight: 0, mt: -1 }}
    >
      <ViewTabs value={shown} views={views} onChange={setShown} />
      {sheet?.rows.length ? <Grid {...sheet} /> : <NoPreview reason={t.emptySheet} />}
      <Typography variant="caption" color="textSecondary" sx={{ mt: 1 }}>
        {sheet?.isCutShort
          ? t.partOfSheet(sheet.rows.length, sheet.rows[0]?.length ?? 0)
          : t.valuesOnly}
      </Typography>
    </Box>
  );
}
