import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import Button from '@mui/material/Button';
import CircularProgress from '@mui/material/CircularProgress';
import { useRef, type ReactNode } from 'react';
import { download } from '@/lib/client/download';
import type { Call } from '@/lib/contract/call';
import { useMessages } from '../locale';
import { uiMessages } from '../messages';
import { useAction } from '../use-call';

/** Saves every row that the filters match. While it works, the same button cancels. */
export function ExportButton(props: {
  call: Call;
  request: object;
  name: string;
  onDone?: () => void;
}): ReactNode {
  const t = useMessages(uiMessages);
  const controller = useRef<AbortController>(undefined);
  const { run, isRunning } = useAction(() => {
    controller.current = new AbortController();
    const fields = Object.entries(props.request).filter(([key]) => key in props.call.request.shape);
    return download(props.call, Object.fromEntries(fields), {
      signal: controller.current.signal,
      fallbackName: `${props.name}.xlsx`,
    }).then(props.onDone);
  });
  return (
    <Button
      startIcon={isRunning ? <CircularProgress size={14} aria-hidden /> : <FileDownloadOutlined />}
      onClick={() => (isRunning ? controller.current?.abort() : run())}
    >
      {isRunning ? t.cancelExport : t.export}
    </Button>
  );
}
