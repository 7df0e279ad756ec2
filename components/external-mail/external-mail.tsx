import { useState, type ReactNode } from 'react';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { splitAddresses } from '@/lib/common/mail-address';
import { getNeedInfo } from '@/lib/contract/external-mail';
import { ExternalForm, type ExternalFormProps, type Start } from './external-form';
import { occasionOf, type MailParameters } from './parameters';

export interface ExternalMailProps extends Pick<ExternalFormProps, 'onSent' | 'onUnsavedChange'> {
  parameters: MailParameters;
}

function cleared(start: Start, senderName: string): Start {
  const nothing = { toPerson: '', subject: '', content: '', attachments: '', attachmentList: [] };
  return { ...start, ...nothing, emailSendInfo: { ...start.emailSendInfo, senderName } };
}

/** One mail, started from its template. The screen, the dialog and the embedded page all show it. */
export function ExternalMail({ parameters, ...handlers }: ExternalMailProps): ReactNode {
  const [occasion, setOccasion] = useState(() => occasionOf(parameters));
  const [reset, setReset] = useState<{ count: number; senderName: string }>();
  const started = useCall(getNeedInfo, occasion, { quiet: true, once: true });

  const changeTemplate = (templateType: string, to: string[]): void => {
    // The host's text may hold the recipient's name as well, so it stays while they do.
    const isSame = splitAddresses(parameters.toPerson ?? '').join() === to.join();
    setOccasion({
      ...occasion,
      templateType,
      toPerson: isSame ? parameters.toPerson : to.join(';'),
    });
    setReset(undefined);
  };

  return (
    <Loaded query={started}>
      {(start) => (
        <ExternalForm
          key={`${start.templateType} ${reset?.count}`}
          {...handlers}
          occasion={{ ...occasion, templateType: occasion.templateType || start.templateType }}
          start={reset ? cleared(start, reset.senderName) : start}
          onTemplate={changeTemplate}
          onReset={(senderName) => setReset({ count: (reset?.count ?? 0) + 1, senderName })}
        />
      )}
    </Loaded>
  );
}
