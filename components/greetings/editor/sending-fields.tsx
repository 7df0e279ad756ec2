import type { ReactNode } from 'react';
import { useServiceName } from '@/components/chat/public';
import { Field } from '@/components/ui/form/field';
import { RadioField } from '@/components/ui/form/radio-field';
import { useMessages } from '@/components/ui/locale';
import { recordMessages } from '@/components/ui/on-off';
import { Picker } from '@/components/ui/picker';
import { useCall } from '@/components/ui/use-call';
import { isOffered } from '@/lib/client/availability';
import { listChatGroups, SEND_TIMES } from '@/lib/contract/greetings';
import { greetingMessages } from '../messages';

const TIMES = SEND_TIMES.map((time) => ({ value: time, label: time }));

export function SendingFields(): ReactNode {
  const t = useMessages(greetingMessages);
  const { off } = useMessages(recordMessages);
  const serviceName = useServiceName();
  const groups = useCall(listChatGroups, {});
  const choices = (groups.data ?? []).map(({ wxToken, groupName, service, status }) => ({
    id: wxToken,
    name: groupName,
    note: status === '1' ? off : serviceName(service),
  }));
  const timeHint = isOffered({ bundledOnly: true }) ? t.sendTimeHint : undefined;
  return (
    <>
      <Field<string[]> name="groupToken" label={t.groups} hint={t.groupsHint}>
        {(control) => (
          <Picker {...control} multiple choices={choices} isLoading={groups.isLoading} />
        )}
      </Field>
      <RadioField name="excuteTime" label={t.sendTime} hint={timeHint} options={TIMES} required />
    </>
  );
}
