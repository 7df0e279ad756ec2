import AttachFile from '@mui/icons-material/AttachFile';
import Alert from '@mui/material/Alert';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { Facts } from '@/components/ui/facts';
import { useMessages } from '@/components/ui/locale';
import { FileButton, FileDrop } from '@/components/ui/upload/file-drop';
import { messageOf } from '@/lib/client/call-error';
import { upload } from '@/lib/client/upload';
import { checkFile } from '@/lib/contract/seals';
import { sealMessages } from './messages';

const VERDICTS = {
  stamped: ['success', 'isStamped'],
  void: ['error', 'isVoid'],
  original: ['warning', 'isOriginal'],
  unknown: ['error', 'isUnknown'],
} as const;

export function CheckDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useMessages(sealMessages);
  const check = useMutation({ mutationFn: (file: File) => upload(checkFile, {}, file) });
  const take = ([file]: File[]): void => file && check.mutate(file);
  const { data, error } = check;
  return (
    <Dialog title={t.check} width={520} onClose={onClose}>
      <FileDrop hint={t.check} onFiles={take}>
        <FileButton
          startIcon={<AttachFile />}
          loading={check.isPending}
          onFiles={take}
          sx={{
            minHeight: 88,
            height: 'auto',
            whiteSpace: 'normal',
            fontWeight: 400,
            borderStyle: 'dashed',
          }}
        >
          {t.checkPrompt}
        </FileButton>
      </FileDrop>
      {error && <Alert severity="error">{messageOf(error)}</Alert>}
      {data && <Alert severity={VERDICTS[data.verdict][0]}>{t[VERDICTS[data.verdict][1]]}</Alert>}
      {data && (
        <Facts
          items={[
            [t.file, check.variables?.name],
            [t.number, data.use && `${data.use.number} · ${data.use.title}`],
            [t.seal, data.use?.sealName],
            [t.stampedAt, data.use?.doneAt],
            ['SHA-256', data.hash],
          ]}
        />
      )}
      <div />
    </Dialog>
  );
}
