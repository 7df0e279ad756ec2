import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import UploadFileOutlined from '@mui/icons-material/UploadFileOutlined';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import LinearProgress from '@mui/material/LinearProgress';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { download } from '@/lib/client/download';
import { MB } from '@/lib/common/file-size';
import type { Call } from '@/lib/contract/call';
import { downloadTemplate, MAX_IMPORT_BYTES, MAX_IMPORT_ROWS } from '@/lib/contract/imports';
import { Dialog } from '../dialog';
import { useMessages } from '../locale';
import { uiMessages } from '../messages';
import type { TableColumn } from '../plain-table';
import { FileButton, FileDrop } from '../upload/file-drop';
import { useAction } from '../use-call';
import { ImportReport } from './import-report';
import { importMessages } from './messages';
import { useImport, type Progress } from './use-import';

export interface ImportDialogProps<Row> {
  title: string;
  /** What the import does, in a sentence or two. */
  lead: string;
  /** Takes `importRequest`, and answers `importOutcome` with `rows`. */
  call: Call;
  /** The template's name on the server. */
  template: string;
  /** Of the preview. */
  columns: TableColumn<Row>[];
  /** The call's other fields, and the controls that set them. */
  options?: { request: object; controls: ReactNode };
  onImported: () => unknown;
  onClose: () => void;
}

function ProgressBar({ stage, fraction }: Progress): ReactNode {
  const t = useMessages(importMessages);
  return (
    <Box sx={{ py: 3 }}>
      <Typography role="status" sx={{ mb: 1 }}>
        {t[stage]}
      </Typography>
      <LinearProgress
        aria-label={t[stage]}
        variant={fraction === undefined ? 'indeterminate' : 'determinate'}
        value={(fraction ?? 0) * 100}
      />
    </Box>
  );
}

/** Template, file, preview, and then all of the rows or none. */
export function ImportDialog<Row>(props: ImportDialogProps<Row>): ReactNode {
  const { title, lead, call, template, columns, options, onImported, onClose } = props;
  const t = useMessages(importMessages);
  const ui = useMessages(uiMessages);
  const { file, outcome, isSaved, failure, progress, send, refuse, stop } = useImport<Row>(call);
  const getTemplate = useAction(() =>
    download(downloadTemplate, { fileName: template }, { fallbackName: `${template}.xlsx` }),
  );

  const preview = ([chosen]: File[]): void => {
    if (!chosen) return;
    if (chosen.size > MAX_IMPORT_BYTES) refuse(t.tooLarge(MAX_IMPORT_BYTES / MB));
    else void send(chosen, { ...options?.request, dryRun: true });
  };
  const save = async (): Promise<void> => {
    if (file && (await send(file, { ...options?.request, dryRun: false }))) onImported();
  };

  const actions = isSaved ? (
    <Button variant="contained" color="primary" autoFocus onClick={onClose}>
      {t.finish}
    </Button>
  ) : (
    <>
      <Button
        startIcon={<FileDownloadOutlined />}
        loading={getTemplate.isRunning}
        onClick={() => getTemplate.run()}
        sx={{ mr: 'auto' }}
      >
        {t.template}
      </Button>
      <Button disabled={progress?.stage === 'saving'} onClick={progress ? stop : onClose}>
        {progress ? t.stop : ui.cancel}
      </Button>
      <Button
        variant="contained"
        color="primary"
        disabled={Boolean(progress) || outcome?.errorCount !== 0}
        onClick={save}
      >
        {t.start}
      </Button>
    </>
  );

  return (
    <Dialog
      title={title}
      width={outcome && !isSaved ? 980 : 600}
      onClose={progress ? stop : onClose}
      actions={actions}
    >
      {!outcome && (
        <Typography color="textSecondary">
          {lead} {t.limits(MAX_IMPORT_BYTES / MB, MAX_IMPORT_ROWS)}
        </Typography>
      )}
      {!progress && !isSaved && (
        <Box>
          <FileDrop hint={t.choose} onFiles={preview}>
            <FileButton
              accept=".xlsx,.csv,.tsv,.txt,.xls"
              startIcon={<UploadFileOutlined />}
              onFiles={preview}
              sx={{
                minHeight: file ? 44 : 120,
                fontWeight: 400,
                borderStyle: 'dashed',
                whiteSpace: 'normal',
                overflowWrap: 'anywhere',
              }}
            >
              {file ? t.chooseAnother(file.name) : t.choose}
            </FileButton>
          </FileDrop>
          {options?.controls}
        </Box>
      )}
      {failure && <Alert severity="error">{failure}</Alert>}
      {progress ? (
        <ProgressBar {...progress} />
      ) : (
        outcome && <ImportReport outcome={outcome} isSaved={isSaved} columns={columns} />
      )}
    </Dialog>
  );
}
