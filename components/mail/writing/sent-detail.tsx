import EditOutlined from '@mui/icons-material/EditOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { DeliveryTag } from '@/components/ui/delivery-status';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { useNavigate } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import type { Read } from '@/lib/contract/call';
import { getSentMail, type recipientStatus } from '@/lib/contract/mail-sending';
import { attachmentsOf } from '../attachments';
import { MailView } from '../mail-view';
import { writingMessages } from './messages';
import { MAIL_POLL_MS } from '../queries';

function Recipients({ recipients }: { recipients: Read<typeof recipientStatus>[] }): ReactNode {
  return (
    <Box component="ul" sx={{ display: 'grid', gap: 0.5, m: 0, p: 0, listStyle: 'none' }}>
      {recipients.map(({ address, status, error }) => (
        <li key={address}>
          <DeliveryTag status={status} /> {address}
          {error && (
            <Typography variant="caption" component="div" color="textSecondary">
              {error}
            </Typography>
          )}
        </li>
      ))}
    </Box>
  );
}

export function SentDetail(props: { id: string; emailId: string; onClose: () => void }): ReactNode {
  const { id, emailId, onClose } = props;
  const t = useMessages(writingMessages);
  const navigate = useNavigate();
  const sent = useCall(getSentMail, { id }, { quiet: true, pollMs: MAIL_POLL_MS });
  const editAgain = (): void => {
    onClose();
    navigate(`/send/${emailId}/write?${new URLSearchParams({ hasSendId: id })}`);
  };

  return (
    <Dialog
      variant="side"
      width={820}
      title={sent.data ? sent.data.subject || t.noSubject : t.mail}
      onClose={onClose}
      actions={
        sent.data && (
          <Button startIcon={<EditOutlined />} onClick={editAgain}>
            {t.editAgain}
          </Button>
        )
      }
    >
      <Loaded query={sent}>
        {(mail) => (
          <MailView
            name={mail.senderName}
            address={mail.emailAdress}
            time={mail.createDate}
            facts={[
              [t.to, mail.toPerson],
              [t.cc, mail.ccPerson],
              [t.sentBy, mail.createByName],
              [t.delivery, mail.recipients && <Recipients recipients={mail.recipients} />],
            ]}
            files={attachmentsOf(mail.attachmentList, mail.attachments)}
            content={mail.content}
          />
        )}
      </Loaded>
    </Dialog>
  );
}
