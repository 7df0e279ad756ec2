import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '../locale';
import { PlainTable, type TableColumn } from '../plain-table';
import { importMessages } from './messages';
import type { Outcome } from './use-import';

/** A titled table that scrolls by itself, and says when it holds only the first rows. */
export function ReportTable<Row>(props: {
  title: string;
  rows: Row[];
  total?: number;
  columns: TableColumn<Row>[];
}): ReactNode {
  const { title, rows, total = 0, columns } = props;
  const t = useMessages(importMessages);
  if (rows.length === 0) return null;
  return (
    <Box
      sx={{
        '& [role=group]': { maxHeight: 300 },
        '& th': { position: 'sticky', top: 0, bgcolor: 'background.paper' },
      }}
    >
      <Typography variant="h3">
        {title}
        {total > rows.length && (
          <Typography component="span" variant="body2" color="textSecondary" sx={{ ml: 1 }}>
            {t.firstOnly(rows.length)}
          </Typography>
        )}
      </Typography>
      <PlainTable label={title} rows={rows} columns={columns} />
    </Box>
  );
}

export function Wrapped({ children }: { children: ReactNode }): ReactNode {
  return <Box sx={{ whiteSpace: 'normal', overflowWrap: 'anywhere', py: 0.5 }}>{children}</Box>;
}

export function ImportReport<Row>(props: {
  outcome: Outcome<Row>;
  isSaved?: boolean;
  columns: TableColumn<Row>[];
}): ReactNode {
  const { added, changed, unchanged, errors, errorCount, warnings, notes, rows } = props.outcome;
  const t = useMessages(importMessages);
  const remarkColumns: TableColumn<(typeof errors)[number]>[] = [
    { label: t.row, render: ({ row }) => row },
    { label: t.column, render: ({ column }) => column },
    { label: t.message, render: ({ message }) => <Wrapped>{message}</Wrapped> },
  ];
  const counts = [t.toAdd(added), t.toChange(changed), t.unchanged(unchanged)].join(' · ');
  return (
    <>
      {errorCount > 0 ? (
        <Alert severity="error">{t.faulty(errorCount)}</Alert>
      ) : (
        <Alert severity={props.isSaved ? 'success' : 'info'}>
          {props.isSaved ? t.imported : t.ready} <strong>{counts}</strong>
          {notes.map((note) => (
            <Wrapped key={note}>{note}</Wrapped>
          ))}
        </Alert>
      )}
      <ReportTable title={t.errors} rows={errors} total={errorCount} columns={remarkColumns} />
      {!props.isSaved && (
        <>
          <ReportTable title={t.warnings} rows={warnings} columns={remarkColumns} />
          <ReportTable
            title={t.preview}
            rows={rows}
            total={added + changed + unchanged}
            columns={props.columns}
          />
        </>
      )}
    </>
  );
}
