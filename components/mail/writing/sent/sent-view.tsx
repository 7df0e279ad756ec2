import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import type { Read } from '@/lib/contract/call';
import type { sentMail } from '@/lib/contract/mail-sending';
import { attachmentsOf } from '../../attachments';
import { MailView } from '../../mail-view';
import { writingMessages } from '../messages';
import { Deliveries } from './deliveries';

interface SentViewProps {
  mail: Read<typeof sentMail>;
  moreFacts?: [label: string, value: ReactNode][];
}

/** A sent mail, and how it stands with each recipient. */
export function SentView({ mail, moreFacts = [] }: SentViewProps): ReactNode {
  const t = useMessages(writingMessages);
  return (
    <>
      <MailView
        name={mail.senderName}
        address={mail.emailAdress}
        time={mail.createDate}
        facts={[
          [mail.sendFlag === 0 ? t.separateTo : t.to, mail.toPerson.replaceAll(';', '; ')],
          [t.cc, mail.ccPerson.replaceAll(';', '; ')],
          [t.sentBy, mail.createByName],
          ...moreFacts,
        ]}
        files={attachmentsOf(mail.attachmentList, mail.attachments)}
        content={mail.content}
      />
      {mail.recipients && <Deliveries mailId={mail.id} recipients={mail.recipients} />}
    </>
  );
}
