import { useEffect, useRef, useState } from 'react';
import { api } from '@/lib/client/api';
import { messageOf } from '@/lib/client/call-error';
import { newRequestKey } from '@/lib/client/request-key';
import { upload } from '@/lib/client/upload';
import type { Call, Read } from '@/lib/contract/call';
import { cancelImport, getImportProgress, type importOutcome } from '@/lib/contract/imports';
import { useCall } from '../use-call';

const PREVIEW_ROWS = 100;
const POLL_MS = 400;

export type Outcome<Row> = Read<typeof importOutcome> & { rows: Row[] };

export interface Progress {
  stage: 'sending' | 'reading' | 'checking' | 'saving';
  /** From 0 to 1, where it is known. */
  fraction?: number;
}

interface State<Row> {
  file?: File;
  outcome?: Outcome<Row>;
  isSaved?: boolean;
  failure?: string;
}

interface Run {
  runKey: string;
  dryRun: boolean;
  sent: number;
}

export interface Import<Row> extends State<Row> {
  progress?: Progress;
  /** Resolves to whether the server took it. */
  send: (file: File, request: { dryRun: boolean }) => Promise<boolean>;
  refuse: (failure: string) => void;
  stop: () => void;
}

/** Sends a file to an import call, and follows it until the server has answered. */
export function useImport<Row>(call: Call): Import<Row> {
  const [state, setState] = useState<State<Row>>({});
  const [run, setRun] = useState<Run>();
  const controller = useRef<AbortController>(undefined);
  useEffect(() => () => controller.current?.abort(), []);
  const { data } = useCall(
    getImportProgress,
    { runKey: run?.runKey ?? '' },
    { enabled: run?.sent === 1, pollMs: POLL_MS, quiet: true },
  );

  const send: Import<Row>['send'] = async (file, request) => {
    if (controller.current) return false;
    const { signal } = (controller.current = new AbortController());
    const { dryRun } = request;
    const runKey = newRequestKey();
    const onProgress = (sent: number): void => setRun({ runKey, dryRun, sent });
    // After a failed save the preview stays, so that it can be tried again.
    const kept = dryRun ? { file } : { file, outcome: state.outcome };
    setState(kept);
    onProgress(0);
    try {
      const fields = { ...request, runKey, limit: PREVIEW_ROWS };
      const outcome = (await upload(call, fields, file, { signal, onProgress })) as Outcome<Row>;
      setState({ file, outcome, isSaved: !dryRun });
      return true;
    } catch (error) {
      setState(signal.aborted ? {} : { ...kept, failure: messageOf(error) });
      return false;
    } finally {
      controller.current = undefined;
      setRun(undefined);
    }
  };

  // A real import is never dropped: only the server can say whether the stop came in time.
  const stop = (): void => {
    if (!run) return;
    api(cancelImport, { runKey: run.runKey }).catch(() => undefined);
    if (run.dryRun) controller.current?.abort();
  };

  const isCounting = data?.stage === 'checking' && data.done < data.total;
  const onServer = {
    stage: data?.stage ?? 'reading',
    fraction: isCounting ? data.done / data.total : undefined,
  };
  const progress =
    run && (run.sent < 1 ? { stage: 'sending' as const, fraction: run.sent } : onServer);
  return { ...state, progress, send, stop, refuse: (failure) => setState({ failure }) };
}
