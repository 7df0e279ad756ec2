import EditOutlined from '@mui/icons-material/EditOutlined';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { useNavigate } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { getSentMail } from '@/lib/contract/mail-sending';
import { writingMessages } from '../messages';
import { MAIL_POLL_MS } from '../../queries';
import { SentView } from './sent-view';
import { isKnownUnsent, useRetry } from './use-retry';

export function editAddress(emailId: string, hasSendId: string): string {
  return `/send/${emailId}/write?${new URLSearchParams({ hasSendId })}`;
}

export function SentDetail(props: { id: string; emailId: string; onClose: () => void }): ReactNode {
  const { id, emailId, onClose } = props;
  const t = useMessages(writingMessages);
  const navigate = useNavigate();
  const retry = useRetry();
  const sent = useCall(getSentMail, { id }, { quiet: true, pollMs: MAIL_POLL_MS });
  const editAgain = (): void => {
    onClose();
    navigate(editAddress(emailId, id));
  };

  return (
    <Dialog
      variant="side"
      width={820}
      title={sent.data ? sent.data.subject || t.noSubject : t.mail}
      onClose={onClose}
      actions={
        sent.data && (
          <>
            <Button startIcon={<EditOutlined />} onClick={editAgain}>
              {t.editAgain}
            </Button>
            {sent.data.recipients?.some(isKnownUnsent) && (
              <Button loading={retry.isRunning} onClick={() => retry.run(id)}>
                {t.retryUnsent}
              </Button>
            )}
          </>
        )
      }
    >
      <Loaded query={sent}>{(mail) => <SentView mail={mail} />}</Loaded>
    </Dialog>
  );
}
