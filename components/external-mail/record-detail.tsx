import EditOutlined from '@mui/icons-material/EditOutlined';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { SentView } from '@/components/mail/public';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { getExternalMail } from '@/lib/contract/external-mail';
import { externalMessages } from './messages';
import type { MailParameters } from './parameters';

interface RecordDetailProps {
  id: string;
  onWrite: (parameters: MailParameters) => void;
  onClose: () => void;
}

export function RecordDetail({ id, onWrite, onClose }: RecordDetailProps): ReactNode {
  const t = useMessages(externalMessages);
  const sent = useCall(getExternalMail, { id }, { quiet: true });
  const writeAgain = (): void => {
    const { toPerson, type, interviewerId, interviewinfoId, staffId, internId } = sent.data ?? {};
    onWrite({ toPerson, type, interviewerId, id: interviewinfoId, staffId, internId });
  };
  return (
    <Dialog
      variant="side"
      width={820}
      title={sent.data ? sent.data.subject || t.noSubject : t.mail}
      onClose={onClose}
      actions={
        sent.data && (
          <Button startIcon={<EditOutlined />} onClick={writeAgain}>
            {t.writeAgain}
          </Button>
        )
      }
    >
      <Loaded query={sent}>
        {(mail) => <SentView mail={mail} moreFacts={[[t.template, mail.templateName]]} />}
      </Loaded>
    </Dialog>
  );
}
