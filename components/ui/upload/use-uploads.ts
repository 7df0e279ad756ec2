import { useEffect, useState } from 'react';
import { CallError, isCancelled, messageOf } from '@/lib/client/call-error';
import { currentLocale } from '@/lib/client/i18n';
import { notify, showMessage } from '@/lib/client/notices';
import { upload, type UploadOptions } from '@/lib/client/upload';
import type { uploadFile } from '@/lib/contract/storage';
import { useMessages } from '../locale';
import { DOCUMENT_LIMITS, refusalOf, type UploadLimits } from './limits';
import { uploadMessages } from './messages';

export interface AttachedFile {
  name: string;
  url: string;
  size?: number;
  /** Absent for a file that came with the record rather than by upload. */
  id?: string;
}

export interface RunningUpload {
  key: number;
  name: string;
  size: number;
  fraction: number;
  cancel: () => void;
}

export interface Uploads {
  files: AttachedFile[];
  running: RunningUpload[];
  add: (files: File[]) => void;
  remove: (file: AttachedFile) => void;
}

/** For a form's `onSubmit`, which would otherwise save without the files that are on their way. */
export function requireUploaded({ running }: Uploads): void {
  if (running.length > 0) throw new Error(uploadMessages[currentLocale()].stillUploading);
}

/** For a call whose reply has another shape than `uploadFile`'s. */
type Send = (file: File, options: UploadOptions) => Promise<{ id?: string; url: string }>;

let lastKey = 0;

/** The files of a form: those stored, and those on their way. One that fails leaves the list. */
export function useUploads(
  call: typeof uploadFile | Send,
  options: { initial?: AttachedFile[]; limits?: UploadLimits } = {},
): Uploads {
  const t = useMessages(uploadMessages);
  const [files, setFiles] = useState(options.initial ?? []);
  const [running, setRunning] = useState<RunningUpload[]>([]);
  const [controllers] = useState(() => new Set<AbortController>());
  useEffect(() => () => controllers.forEach((controller) => controller.abort()), [controllers]);

  const send: Send = typeof call === 'function' ? call : (file, how) => upload(call, {}, file, how);
  const start = async (file: File): Promise<void> => {
    const { name, size } = file;
    const key = ++lastKey;
    const controller = new AbortController();
    controllers.add(controller);
    const cancel = (): void => controller.abort();
    setRunning((all) => [...all, { key, name, size, fraction: 0, cancel }]);
    const onProgress = (fraction: number): void =>
      setRunning((all) => all.map((one) => (one.key === key ? { ...one, fraction } : one)));
    try {
      const { id, url } = await send(file, { signal: controller.signal, onProgress });
      if (!url) return showMessage('error', t.tryAgain);
      setFiles((all) => [...all, { id, url, name, size }]);
      showMessage('success', t.uploaded);
    } catch (error) {
      if (error instanceof CallError && error.envelope) {
        notify('error', t.refused, { detail: `${name}: ${error.message}` });
      } else if (!isCancelled(error)) {
        showMessage('error', t.broken(messageOf(error)));
      }
    } finally {
      controllers.delete(controller);
      setRunning((all) => all.filter((one) => one.key !== key));
    }
  };

  const add = (chosen: File[]): void => {
    const others: { size?: number }[] = [...files, ...running];
    for (const file of chosen) {
      const refusal = refusalOf(file, others, options.limits ?? DOCUMENT_LIMITS, t);
      if (refusal) {
        showMessage('error', refusal);
      } else {
        others.push(file);
        void start(file);
      }
    }
  };

  const remove = (file: AttachedFile): void => setFiles((all) => all.filter((one) => one !== file));
  return { files, running, add, remove };
}
