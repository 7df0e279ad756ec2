import type { Editor } from '@tiptap/react';
import { useEffect, useEffectEvent, useState } from 'react';
import { messageOf } from '@/lib/client/call-error';
import { fileHref } from '@/lib/client/download';
import { notify, showMessage } from '@/lib/client/notices';
import { upload } from '@/lib/client/upload';
import { MB } from '@/lib/common/file-size';
import { PICTURE_TYPES, uploadPicture } from '@/lib/contract/storage';
import { useMessages } from '../locale';
import { refusalOf } from '../upload/limits';
import { uploadMessages } from '../upload/messages';
import { editorMessages } from './messages';

export interface PictureOptions {
  /** Where pictures go: to the server, or into the HTML itself. Without it there are none. */
  images?: 'upload' | 'base64';
  maxImageBytes?: number;
  /** True while a picture is on its way, and so not yet in the HTML. */
  onBusy?: (isBusy: boolean) => void;
}

const USUAL_LIMIT = 10 * MB;

function asDataAddress(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export function usePictures({ images, maxImageBytes, onBusy }: PictureOptions): {
  isBusy: boolean;
  insert: (editor: Editor, files: File[]) => Promise<void>;
} {
  const t = useMessages(editorMessages);
  const uploadText = useMessages(uploadMessages);
  const [running, setRunning] = useState(0);
  const isBusy = running > 0;
  const report = useEffectEvent(() => onBusy?.(isBusy));
  useEffect(() => void report(), [isBusy]);

  const sourceOf = async (file: File): Promise<string | undefined> => {
    if (images === 'upload') return fileHref((await upload(uploadPicture, {}, file)).url);
    (await createImageBitmap(file)).close();
    return asDataAddress(file);
  };

  const insertOne = async (editor: Editor, file: File): Promise<void> => {
    const limits = { types: PICTURE_TYPES, bytesEach: maxImageBytes ?? USUAL_LIMIT };
    const refusal = refusalOf(file, [], limits, uploadText);
    if (refusal) return showMessage('error', refusal);
    try {
      const src = await sourceOf(file);
      if (!src) showMessage('error', t.pictureNotInserted);
      else if (!editor.isDestroyed) editor.chain().focus().setImage({ src, alt: file.name }).run();
    } catch (error) {
      const title = images === 'upload' ? t.pictureNotUploaded : t.pictureNotInserted;
      notify('error', title, { detail: `${file.name}: ${messageOf(error)}` });
    }
  };

  return {
    isBusy,
    async insert(editor, files) {
      setRunning((count) => count + 1);
      for (const file of files) await insertOne(editor, file);
      setRunning((count) => count - 1);
    },
  };
}
