import Add from '@mui/icons-material/Add';
import Alert from '@mui/material/Alert';
import AlertTitle from '@mui/material/AlertTitle';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useFormState } from 'react-hook-form';
import { useConfirm } from '@/components/ui/confirm';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { Picker } from '@/components/ui/picker';
import { AppLink } from '@/components/ui/route';
import { Inline, Prose, Stack } from '@/components/ui/stack';
import { BORDER } from '@/components/ui/theme';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { useAction, useCall, useRefresh } from '@/components/ui/use-call';
import { useSettled } from '@/components/ui/use-settled';
import { api } from '@/lib/client/api';
import { hasErrno } from '@/lib/client/call-error';
import { showMessage } from '@/lib/client/notices';
import { Errno } from '@/lib/contract/errno';
import {
  deleteActionItem,
  getMeetingRecord,
  linkRecording,
  saveMinutes,
} from '@/lib/contract/meeting-records';
import { getMeeting } from '@/lib/contract/meetings';
import { listRecordings } from '@/lib/contract/recordings';
import { ItemDialog, type MeetingRecord } from './dialogs';
import { Due, ItemTick, useRefreshRecord, type Item } from './item-parts';
import { recordMessages } from './messages';

const ROW = {
  display: 'flex',
  flexWrap: 'wrap',
  alignItems: 'center',
  columnGap: 1.5,
  minHeight: 40,
  borderBottom: BORDER,
};

export function Minutes({ id, edition, minutes, editorName }: MeetingRecord): ReactNode {
  const [t, ui, refresh, refreshCall] = [
    useMessages(recordMessages),
    useMessages(uiMessages),
    useRefreshRecord(),
    useRefresh(),
  ];
  const [theirs, setTheirs] = useState<MeetingRecord>();
  const form = useCallForm({
    schema: saveMinutes.request,
    defaultValues: { id, edition, minutes },
    async onSubmit(values) {
      try {
        await api(saveMinutes, values, { quiet: true });
      } catch (error) {
        if (!hasErrno(error, Errno.stale)) throw error;
        const latest = await api(getMeetingRecord, { id }, { quiet: true });
        form.setValue('edition', latest.edition);
        return setTheirs(latest);
      }
      setTheirs(undefined);
      form.reset({ ...values, edition: values.edition + 1 });
      showMessage('success', ui.saved);
      await Promise.all([refresh(), refreshCall(getMeeting)]);
    },
  });
  useUnsavedWork(useFormState({ control: form.control }).isDirty);
  return (
    <Form form={form}>
      {theirs && (
        <Alert severity="warning">
          <AlertTitle>{t.savedMeanwhile(theirs.editorName)}</AlertTitle>
          <Prose text={theirs.minutes} />
        </Alert>
      )}
      <TextField
        name="minutes"
        label={t.minutes}
        hint={editorName ? t.lastSaved(editorName) : t.minutesHint}
        multiline
        minRows={12}
      />
      <Inline>
        <SubmitButton>{ui.save}</SubmitButton>
      </Inline>
    </Form>
  );
}

export function Items({ id, items }: MeetingRecord): ReactNode {
  const [t, ui, confirm, refresh] = [
    useMessages(recordMessages),
    useMessages(uiMessages),
    useConfirm(),
    useRefreshRecord(),
  ];
  const [editing, setEditing] = useState<{ item?: Item }>();
  const remove = useAction(async (item: Item) => {
    if (await confirm({ title: t.removeTitle(item.title), action: t.remove, danger: true }))
      await api(deleteActionItem, { id: item.id }).finally(refresh);
  });
  return (
    <Stack>
      {items.length === 0 && <Typography color="textSecondary">{t.noItems}</Typography>}
      <Box component="ul" sx={{ m: 0, p: 0, '&:empty': { display: 'none' } }}>
        {items.map((item) => (
          <Box component="li" key={item.id} sx={ROW}>
            <Box sx={{ flex: '1 1 240px', minWidth: 0 }}>
              <ItemTick item={item} />
            </Box>
            <Typography variant="body2" color="textSecondary">
              {item.ownerName} <Due item={item} />
            </Typography>
            <Box sx={{ ml: 'auto' }}>
              <Button
                size="small"
                variant="text"
                color="primary"
                onClick={() => setEditing({ item })}
              >
                {ui.edit}
              </Button>
              <Button size="small" variant="text" color="error" onClick={() => remove.run(item)}>
                {t.remove}
              </Button>
            </Box>
          </Box>
        ))}
      </Box>
      <Inline>
        <Button startIcon={<Add />} onClick={() => setEditing({})}>
          {t.addItem}
        </Button>
      </Inline>
      {editing && <ItemDialog meetingId={id} {...editing} onClose={() => setEditing(undefined)} />}
    </Stack>
  );
}

export function Recordings({ id, recordings, hiddenRecordings }: MeetingRecord): ReactNode {
  const [t, refresh] = [useMessages(recordMessages), useRefreshRecord()];
  const [typed, setTyped] = useState('');
  const found = useCall(
    listRecordings,
    { keyword: useSettled(typed), limit: 30 },
    { keepPrevious: true },
  );
  const link = useAction((recordingId: string, isLinked: boolean) =>
    api(linkRecording, { id, recordingId, isLinked }).finally(refresh),
  );
  const choices = (found.data?.list ?? [])
    .filter((one) => recordings.every((linked) => linked.id !== one.id))
    .map((one) => ({ id: one.id, name: one.originalFileName, note: one.recordTime.slice(0, 16) }));
  return (
    <Stack>
      {recordings.length + hiddenRecordings === 0 && (
        <Typography color="textSecondary">{t.noRecordings}</Typography>
      )}
      <Box component="ul" sx={{ m: 0, p: 0, '&:empty': { display: 'none' } }}>
        {recordings.map((one) => (
          <Box component="li" key={one.id} sx={ROW}>
            <AppLink to={`/meeting/record?id=${one.id}`} noWrap sx={{ flex: 1 }}>
              {one.title}
            </AppLink>
            <Typography variant="body2" color="textSecondary">
              {one.recordTime.slice(0, 16)}
            </Typography>
            <Button
              size="small"
              variant="text"
              color="error"
              onClick={() => link.run(one.id, false)}
            >
              {t.unlink}
            </Button>
          </Box>
        ))}
      </Box>
      {hiddenRecordings > 0 && (
        <Typography color="textSecondary">{t.hidden(hiddenRecordings)}</Typography>
      )}
      <Picker
        key={recordings.length}
        aria-label={t.linkRecording}
        placeholder={`${t.linkRecording} · ${t.linkHint}`}
        choices={choices}
        value={[]}
        isLoading={found.isLoading}
        isFiltered={() => true}
        onSearch={(text) => setTyped(text.slice(0, 100))}
        onChange={([recordingId]) => recordingId && link.run(recordingId, true)}
      />
    </Stack>
  );
}
