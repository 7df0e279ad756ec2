import { useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { useRoute, useRouteParam } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { newRequestKey } from '@/lib/client/request-key';
import { inboxAddress } from '../queries';
import { ComposeForm } from './compose-form';
import { DRAFT_PARAMETERS } from './draft-parameters';
import { BLANK_DRAFT } from './drafts/draft';
import { writingMessages } from './messages';
import { SendPage } from './send-shell';
import { useOpening, type StartingPoint } from './starting-point';

export function Compose(): ReactNode {
  const t = useMessages(writingMessages);
  const emailId = useRouteParam('emailId');
  const { query, close } = useRoute();
  const opening = useOpening(emailId, query);
  // After a reset or a send, the form is mounted afresh.
  const [restart, setRestart] = useState<StartingPoint>();

  const startAgain = (senderName: string, body: string): void =>
    setRestart({ key: newRequestKey(), content: { ...BLANK_DRAFT, senderName, body } });
  const tableName = query.get('tableName');
  const leave = (): void => close(tableName ? inboxAddress(tableName) : `/sendList/${emailId}`);
  const isForOneMail = DRAFT_PARAMETERS.some((name) => query.has(name));
  const answerTitle = { forward: t.forward, replyAll: t.replyAll }[query.get('type') ?? ''];

  return (
    <SendPage
      current="write"
      title={query.has('id') && !restart ? (answerTitle ?? t.reply) : t.write}
    >
      <Loaded query={opening}>
        {({ sender, signature, start }) => (
          <ComposeForm
            key={restart?.key}
            emailId={sender.pid || emailId}
            sender={sender}
            start={restart ?? start}
            onReset={(senderName) => startAgain(senderName, '')}
            onSent={isForOneMail ? leave : (senderName) => startAgain(senderName, signature)}
          />
        )}
      </Loaded>
    </SendPage>
  );
}
