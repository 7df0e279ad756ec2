import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useEffect, useState, type ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { CallError } from '@/lib/client/call-error';
import { showMessage } from '@/lib/client/notices';
import { upload } from '@/lib/client/upload';
import {
  checkUpload,
  createPath,
  uploadToDisk,
  uploadVersion,
  type WhenTaken,
} from '@/lib/contract/disk';
import type { Item } from '../items';
import { uploadingMessages } from './messages';
import { MOST_AT_ONCE, type Chosen } from './read-chosen';
import { UploadQueue, type Work } from './upload-queue';
import { UploadTray } from './upload-tray';

type Answer = WhenTaken | 'skip' | undefined;

export interface Uploader {
  add: (folderId: string, chosen: Chosen[] | Promise<Chosen[]>) => void;
  addVersion: (item: Item, file: File) => void;
  /** The tray, and the question about names that are taken. */
  view: ReactNode;
}

const NAMES_SHOWN = 5;

const topNameOf = ({ folders, file }: Chosen): string => folders[0] ?? file?.name ?? '';

function TakenDialog({
  names,
  answer,
}: {
  names: string[];
  answer: (answer: Answer) => void;
}): ReactNode {
  const t = useMessages(uploadingMessages);
  const actions = (
    <>
      <Button onClick={() => answer('skip')}>{t.skip}</Button>
      <Button onClick={() => answer('copy')}>{t.keepBoth}</Button>
      <Button autoFocus variant="contained" color="primary" onClick={() => answer('version')}>
        {t.asVersion}
      </Button>
    </>
  );
  return (
    <Dialog
      variant="prompt"
      width={460}
      title={t.takenTitle(names.length)}
      actions={actions}
      onClose={() => answer(undefined)}
    >
      <div>
        {names.slice(0, NAMES_SHOWN).map((name) => (
          <Typography key={name} noWrap>
            {name}
          </Typography>
        ))}
        {names.length > NAMES_SHOWN && t.andMore(names.length - NAMES_SHOWN)}
      </div>
      <Typography color="textSecondary">{t.takenDetail}</Typography>
    </Dialog>
  );
}

/** Uploads go on while the person moves about the disk or works in another tab. */
export function useUploader(): Uploader {
  const t = useMessages(uploadingMessages);
  const [queue] = useState(() => new UploadQueue());
  const [question, setQuestion] = useState<ReactNode>();
  useEffect(() => () => queue.cancelAll(), [queue]);

  const ask = (names: string[]): Promise<Answer> =>
    new Promise<Answer>((resolve) =>
      setQuestion(<TakenDialog names={names} answer={resolve} />),
    ).finally(() => setQuestion(undefined));

  const workFor = (folderId: string, { folders, file }: Chosen, whenTaken: WhenTaken): Work => ({
    name: file?.name ?? folders.at(-1) ?? '',
    size: file?.size ?? 0,
    isFolder: !file,
    async send(options) {
      const place = { folderId, path: folders.join('/') };
      if (!file)
        return void (await api(createPath, place, { signal: options.signal, quiet: true }));
      const { name, version } = await upload(
        uploadToDisk,
        { ...place, name: file.name, whenTaken },
        file,
        options,
      );
      if (version > 1) return t.savedAsVersion(version);
      return name === file.name ? undefined : t.savedAs(name);
    },
  });

  const add = async (folderId: string, chosen: Chosen[]): Promise<void> => {
    if (chosen.length === 0) return;
    if (chosen.length > MOST_AT_ONCE) return showMessage('error', t.tooMany(MOST_AT_ONCE));
    const sizes = chosen.map(({ file }) => file?.size ?? 0);
    const { taken } = await api(checkUpload, {
      folderId,
      names: [...new Set(chosen.map(topNameOf))],
      totalBytes: sizes.reduce((sum, size) => sum + size),
      largestBytes: Math.max(...sizes),
    });
    const answer = taken.length > 0 ? await ask(taken) : 'copy';
    if (!answer) return;
    const skipped = new Set(answer === 'skip' ? taken : []);
    const wanted = chosen.filter((one) => !skipped.has(topNameOf(one)));
    queue.add(wanted.map((one) => workFor(folderId, one, answer === 'skip' ? 'copy' : answer)));
  };

  return {
    add(folderId, chosen) {
      Promise.resolve(chosen)
        .then((all) => add(folderId, all))
        .catch(
          (error: unknown) => error instanceof CallError || showMessage('error', t.unreadable),
        );
    },
    addVersion({ id, name }, file) {
      const send: Work['send'] = async (options) =>
        void (await upload(uploadVersion, { id }, file, options));
      queue.add([{ name, size: file.size, isFolder: false, send }]);
    },
    view: (
      <>
        <UploadTray queue={queue} />
        {question}
      </>
    ),
  };
}
