import ContentCopy from '@mui/icons-material/ContentCopy';
import Reply from '@mui/icons-material/Reply';
import Shortcut from '@mui/icons-material/Shortcut';
import Button from '@mui/material/Button';
import { useEffect, type ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { useNavigate } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { copyText } from '@/lib/client/clipboard';
import { showMessage } from '@/lib/client/notices';
import { openReceivedMail } from '@/lib/contract/mail';
import { checkMaySend } from '@/lib/contract/mail-sending';
import { attachmentsOf } from '../attachments';
import { MailView } from '../mail-view';
import { readingMessages } from './messages';
import { useMarkRead, type Mailbox } from '../queries';

interface ReceivedDetailProps {
  id: string;
  tableName: string;
  mailbox?: Mailbox;
  onClose: () => void;
}

export function ReceivedDetail({
  id,
  tableName,
  mailbox,
  onClose,
}: ReceivedDetailProps): ReactNode {
  const t = useMessages(readingMessages);
  const navigate = useNavigate();
  const opened = useCall(openReceivedMail, { id, tableName }, { staleMs: Infinity, quiet: true });
  const maySend = useCall(
    checkMaySend,
    { id: mailbox?.id ?? '' },
    { enabled: mailbox?.authorSendData === '1', quiet: true, staleMs: 60_000 },
  ).isSuccess;

  const markRead = useMarkRead(tableName);
  useEffect(() => {
    if (opened.isSuccess) markRead(id);
  }, [opened.isSuccess, markRead, id]);

  const answer = (type: 'reply' | 'forward'): void => {
    onClose();
    navigate(`/send/${mailbox?.id}/write?${new URLSearchParams({ id, tableName, type })}`);
  };
  const copy = async (address: string): Promise<void> => {
    if (await copyText(address)) showMessage('success', t.copied);
    else showMessage('error', t.copyFailed);
  };

  const mail = opened.data;
  const actions = mail && (
    <>
      {maySend && (
        <>
          <Button
            variant="contained"
            color="primary"
            startIcon={<Reply />}
            onClick={() => answer('reply')}
          >
            {t.reply}
          </Button>
          <Button startIcon={<Shortcut />} onClick={() => answer('forward')}>
            {t.forward}
          </Button>
        </>
      )}
      <Button
        startIcon={<ContentCopy />}
        disabled={!mail.fromUserAddr}
        onClick={() => copy(mail.fromUserAddr)}
      >
        {t.copyAddress}
      </Button>
    </>
  );

  return (
    <Dialog
      variant="side"
      width={820}
      title={mail ? mail.subject || t.noSubject : t.mail}
      onClose={onClose}
      actions={actions}
    >
      <Loaded query={opened}>
        {(received) => (
          <MailView
            name={received.fromUserName}
            address={received.fromUserAddr}
            time={received.sendTime}
            facts={[
              [t.to, received.toPerson],
              [t.cc, received.ccPerson],
            ]}
            files={attachmentsOf(received.attachmentList, received.attachment)}
            content={received.content}
          />
        )}
      </Loaded>
    </Dialog>
  );
}
