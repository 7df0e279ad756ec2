import SendOutlined from '@mui/icons-material/SendOutlined';
import Button from '@mui/material/Button';
import { useEffect, useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { useLinkTo, useRoute, useRouteParam } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { useCall } from '@/components/ui/use-call';
import { countSentMail, getSender } from '@/lib/contract/mail-sending';
import { ComposeForm } from './compose-form';
import { BLANK_DRAFT, startsFromMail, useDraft } from './draft';
import { writingMessages } from './messages';
import { inboxAddress } from '../queries';

export function Compose(): ReactNode {
  const t = useMessages(writingMessages);
  const emailId = useRouteParam('emailId');
  const { query, setTitle, close } = useRoute();
  const linkTo = useLinkTo();
  const sender = useCall(getSender, { id: emailId }, { quiet: true });
  const sentCount = useCall(countSentMail, { emailId }, { quiet: true }).data;
  const draft = useDraft(emailId, query);
  // After a reset or a send, the form is mounted afresh and blank.
  const [restart, setRestart] = useState<{ count: number; senderName: string }>();

  const subject = draft.data?.subject;
  useEffect(() => {
    if (subject) setTitle(subject);
  }, [subject, setTitle]);

  const sentList = `/sendList/${emailId}`;
  const tableName = query.get('tableName');
  const startAgain = (senderName: string): void =>
    setRestart({ count: (restart?.count ?? 0) + 1, senderName });
  const leave = (): void => close(tableName ? inboxAddress(tableName) : sentList);
  const answerTitle = query.get('type') === 'forward' ? t.forward : t.reply;

  return (
    <Page
      width={960}
      title={query.get('id') && !restart ? answerTitle : t.write}
      actions={
        <Button
          variant="text"
          startIcon={<SendOutlined />}
          sx={{ fontWeight: 400 }}
          {...linkTo(sentList)}
        >
          {t.sent}&nbsp;{sentCount !== undefined && <Tag>{sentCount}</Tag>}
        </Button>
      }
    >
      <Loaded query={sender}>
        {(from) => (
          <Loaded query={draft}>
            {(start) => (
              <ComposeForm
                key={restart?.count}
                emailId={from.pid || emailId}
                sender={from}
                draft={restart ? { ...BLANK_DRAFT, senderName: restart.senderName } : start}
                onReset={startAgain}
                onSent={startsFromMail(query) ? leave : startAgain}
              />
            )}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}
