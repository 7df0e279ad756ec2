import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { FileButton } from '@/components/ui/upload/file-drop';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { messageOf } from '@/lib/client/call-error';
import { showMessage } from '@/lib/client/notices';
import { upload } from '@/lib/client/upload';
import { removeAvatar, setAvatar } from '@/lib/contract/own-account';
import { getCurrentUser } from '@/lib/contract/session';
import { ORGANISATION_CALLS } from '../queries';
import { personalMessages } from './messages';

const SIDE = 192;

/** The middle square, made small. That also drops where and when a photo was taken. */
async function squareOf(file: File): Promise<File> {
  const picture = await createImageBitmap(file);
  const { width, height } = picture;
  const side = Math.min(width, height);
  const canvas = new OffscreenCanvas(SIDE, SIDE);
  const context = canvas.getContext('2d');
  if (context) context.imageSmoothingQuality = 'high';
  context?.drawImage(
    picture,
    (width - side) / 2,
    (height - side) / 2,
    side,
    side,
    0,
    0,
    SIDE,
    SIDE,
  );
  return new File([await canvas.convertToBlob()], 'avatar.png', { type: 'image/png' });
}

export function AvatarButtons({ hasAvatar }: { hasAvatar: boolean }): ReactNode {
  const t = useMessages(personalMessages);
  const refresh = useRefresh();
  const change = useAction(async (file?: File) => {
    if (file) {
      const square = await squareOf(file).catch(() => undefined);
      if (!square) return showMessage('error', t.notAPicture);
      await upload(setAvatar, {}, square, {}).catch((error: unknown) =>
        showMessage('error', messageOf(error)),
      );
    } else {
      await api(removeAvatar, {});
    }
    await refresh(getCurrentUser, ...ORGANISATION_CALLS);
  });
  return (
    <>
      <FileButton
        accept="image/*"
        loading={change.isRunning}
        onFiles={([file]) => file && change.run(file)}
      >
        {t.changeAvatar}
      </FileButton>
      {hasAvatar && <Button onClick={() => change.run()}>{t.removeAvatar}</Button>}
    </>
  );
}
