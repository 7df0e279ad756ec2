import Alert from '@mui/material/Alert';
import Button from '@mui/material/Button';
import CircularProgress from '@mui/material/CircularProgress';
import { useRef, useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { useRefresh } from '@/components/ui/use-call';
import { isCancelled, messageOf } from '@/lib/client/call-error';
import { notify, showMessage } from '@/lib/client/notices';
import { upload } from '@/lib/client/upload';
import { countUnread, importMail, listReceivedMail } from '@/lib/contract/mail';
import { readingMessages } from './messages';

export interface MailImport {
  /** Files that are added while an import runs join its end. */
  start: (files: File[]) => void;
  progress?: { label: string; fraction: number; cancel: () => void };
}

/** Sends the files one by one, so that one which can't be read stops none of the others. */
export function useMailImport(tableName: string): MailImport {
  const t = useMessages(readingMessages);
  const refresh = useRefresh();
  const queue = useRef<File[]>([]);
  const [progress, setProgress] = useState<MailImport['progress']>();
  useUnsavedWork(progress !== undefined);

  const run = async (files: File[]): Promise<void> => {
    const controller = new AbortController();
    const cancel = (): void => controller.abort();
    let found = 0;
    let added = 0;
    for (const [index, file] of files.entries()) {
      const onProgress = (fraction: number): void =>
        setProgress({ label: t.importing(file.name, index + 1, files.length), fraction, cancel });
      onProgress(0);
      try {
        const options = { signal: controller.signal, onProgress };
        const reply = await upload(importMail, { tableName }, file, options);
        found += reply.ids.length;
        added += reply.added;
      } catch (error) {
        if (isCancelled(error)) break;
        notify('error', t.importFailed(file.name), { detail: messageOf(error), durationMs: 0 });
      }
    }
    queue.current = [];
    setProgress(undefined);
    if (found > 0) showMessage('success', t.imported(added, found - added));
    await refresh(listReceivedMail, countUnread);
  };

  const start = (files: File[]): void => {
    const isRunning = queue.current.length > 0;
    queue.current.push(...files);
    if (!isRunning) void run(queue.current);
  };
  return { start, progress };
}

export function ImportProgress({ importing: { progress } }: { importing: MailImport }): ReactNode {
  const ui = useMessages(uiMessages);
  if (!progress) return null;
  const { label, fraction, cancel } = progress;
  return (
    <Alert
      role="status"
      severity="info"
      icon={<CircularProgress size={16} aria-hidden />}
      action={
        <Button size="small" onClick={cancel}>
          {ui.cancel}
        </Button>
      }
    >
      {label} {fraction < 1 && `${Math.floor(fraction * 100)}%`}
    </Alert>
  );
}
