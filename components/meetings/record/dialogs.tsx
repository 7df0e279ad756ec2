import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { PeopleField, PersonField } from '@/components/ui/form/picker-fields';
import { RadioField } from '@/components/ui/form/radio-field';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import type { ReplyOf } from '@/lib/contract/call';
import { optionalDay } from '@/lib/contract/fields';
import {
  saveActionItem,
  shareSummary,
  type getMeetingRecord,
} from '@/lib/contract/meeting-records';
import { SHARINGS } from '@/lib/contract/meeting-words';
import { useRefreshRecord, type Item } from './item-parts';
import { recordMessages } from './messages';

export type MeetingRecord = ReplyOf<typeof getMeetingRecord>;

export function ItemDialog({
  meetingId,
  item,
  onClose,
}: {
  meetingId: string;
  item?: Item;
  onClose: () => void;
}): ReactNode {
  const [t, refresh] = [useMessages(recordMessages), useRefreshRecord()];
  const form = useCallForm({
    schema: saveActionItem.request.extend({ dueDate: optionalDay }),
    defaultValues: {
      id: item?.id,
      version: item?.version,
      meetingId,
      title: item?.title ?? '',
      ownerId: item?.ownerId ?? null,
      dueDate: item?.dueDate ?? '',
    },
    onSubmit: (values) =>
      api(saveActionItem, { ...values, ownerId: values.ownerId ?? '' }, { quiet: true })
        .then(refresh)
        .then(onClose),
  });
  return (
    <FormDialog title={item ? t.item : t.addItem} form={form} onClose={onClose}>
      <TextField name="title" label={t.item} required autoFocus />
      <FormRow>
        <PersonField
          name="ownerId"
          label={t.owner}
          required
          known={item && [{ id: item.ownerId, name: item.ownerName }]}
        />
        <TextField name="dueDate" label={t.due} type="date" />
      </FormRow>
    </FormDialog>
  );
}

export function ShareDialog({
  record: { id, sharing, readers },
  onClose,
}: {
  record: MeetingRecord;
  onClose: () => void;
}): ReactNode {
  const [t, ui, refresh] = [
    useMessages(recordMessages),
    useMessages(uiMessages),
    useRefreshRecord(),
  ];
  const form = useCallForm({
    schema: shareSummary.request,
    defaultValues: { id, sharing, readerIds: readers.map((reader) => reader.id) },
    async onSubmit(values) {
      await api(shareSummary, values, { quiet: true }).then(refresh);
      showMessage('success', ui.saved);
      onClose();
    },
  });
  const isChosen = useWatch({ control: form.control, name: 'sharing' }) === 'chosen';
  return (
    <FormDialog title={t.share} form={form} onClose={onClose}>
      <RadioField
        name="sharing"
        label={t.sharing}
        hint={t.sharingHint}
        options={SHARINGS.map((value) => ({ value, label: t[value] }))}
      />
      {isChosen && <PeopleField name="readerIds" label={t.readers} known={readers} />}
    </FormDialog>
  );
}
