import AddAPhotoOutlined from '@mui/icons-material/AddAPhotoOutlined';
import Box from '@mui/material/Box';
import { useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { useLocale } from '@/components/ui/locale';
import { FileButton } from '@/components/ui/upload/file-drop';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { messageOf } from '@/lib/client/call-error';
import { showMessage } from '@/lib/client/notices';
import { upload } from '@/lib/client/upload';
import { MB } from '@/lib/common/file-size';
import { removeEntryDocument, uploadEntryDocument } from '@/lib/contract/entry';
import {
  DOCUMENT_KINDS,
  DOCUMENT_NAMES,
  requiredDocuments,
  type DocumentKind,
} from '@/lib/contract/entry-form';
import { DocumentTiles, type EntryDocument } from '../document-tiles';

const LONGEST_SIDE = 2400;

/** A phone's photo is many times larger than a reader needs. What can't be drawn goes as it is. */
async function shrunk(file: File): Promise<File> {
  if (file.size < MB || !file.type.startsWith('image/')) return file;
  const picture = await createImageBitmap(file).catch(() => undefined);
  if (!picture) return file;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const canvas = document.createElement('canvas');
  canvas.width = Math.round(picture.width * scale);
  canvas.height = Math.round(picture.height * scale);
  const context = canvas.getContext('2d');
  if (!context) return file;
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  const blob = await new Promise<Blob | null>((resolve) =>
    canvas.toBlob(resolve, 'image/jpeg', 0.85),
  );
  return blob ? new File([blob], 'photo.jpg', { type: blob.type }) : file;
}

function AddDocument(props: { label: string; send: (file: File) => Promise<void> }): ReactNode {
  const add = useAction(async (files: File[]) => {
    for (const file of files)
      await props
        .send(file)
        .catch((error: unknown) => showMessage('error', `${file.name}: ${messageOf(error)}`));
  });
  return (
    <FileButton
      accept="image/jpeg,image/png,image/webp,application/pdf"
      startIcon={<AddAPhotoOutlined />}
      loading={add.isRunning}
      loadingPosition="start"
      onFiles={add.run}
      sx={{ minHeight: 44, justifyContent: 'start', borderStyle: 'dashed' }}
    >
      {props.label}
    </FileButton>
  );
}

export function Documents({
  entryKey: key,
  initial,
}: {
  entryKey: string;
  initial: EntryDocument[];
}): ReactNode {
  const { locale } = useLocale();
  const [documents, setDocuments] = useState(initial);
  const required = requiredDocuments(useWatch({ name: 'form.idType' }) as string);
  const send = async (kind: DocumentKind, file: File): Promise<void> => {
    const added = await upload(uploadEntryDocument, { key, kind }, await shrunk(file));
    setDocuments((all) => [...all, added]);
  };
  const remove = useAction(async ({ id }: EntryDocument) => {
    await api(removeEntryDocument, { key, id });
    setDocuments((all) => all.filter((one) => one.id !== id));
  });
  return (
    <>
      <DocumentTiles documents={documents} onRemove={remove.run} />
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: 'repeat(auto-fill, minmax(240px, 1fr))',
          gap: 1,
        }}
      >
        {DOCUMENT_KINDS.filter((kind) => kind !== 'idBack' || required.includes(kind)).map(
          (kind) => (
            <AddDocument
              key={kind}
              label={`${DOCUMENT_NAMES[kind][locale]}${required.includes(kind) ? ' *' : ''}`}
              send={(file) => send(kind, file)}
            />
          ),
        )}
      </Box>
    </>
  );
}
