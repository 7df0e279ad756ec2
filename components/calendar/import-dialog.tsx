import Alert from '@mui/material/Alert';
import { useState, type ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { FileButton } from '@/components/ui/upload/file-drop';
import { api } from '@/lib/client/api';
import { decodeText } from '@/lib/common/decode-text';
import { groupBy } from '@/lib/common/group-by';
import type { ReplyOf } from '@/lib/contract/call';
import { importWorkYear } from '@/lib/contract/calendar';
import { calendarMessages } from './messages';
import type { SpecialDay } from './month';
import { useCalendarSaved } from './use-calendar-saved';

const LARGEST_FILE = 200_000;

export function ImportDialog({ year, onClose }: { year: number; onClose: () => void }): ReactNode {
  const t = useMessages(calendarMessages);
  const saved = useCalendarSaved(onClose);
  const [read, setRead] = useState<ReplyOf<typeof importWorkYear> & { text: string }>();
  const form = useCallForm({
    schema: importWorkYear.request,
    defaultValues: { year, text: '' },
    async onSubmit({ text }) {
      const dryRun = read?.text !== text;
      setRead({ ...(await api(importWorkYear, { year, text, dryRun }, { quiet: true })), text });
      if (!dryRun) await saved();
    },
  });
  const preview = read?.text === form.watch('text') ? read : undefined;

  const readFile = async ([file]: File[]): Promise<void> => {
    if (!file) return;
    if (file.size > LARGEST_FILE) return form.setError('text', { message: t.tooLarge });
    form.setValue('text', decodeText(new Uint8Array(await file.arrayBuffer())), {
      shouldDirty: true,
      shouldValidate: true,
    });
  };
  const summaryOf = (days: SpecialDay[]): string => {
    const datesOf = (isWork: boolean): string[] =>
      days.filter(({ kind }) => (kind === 'work') === isWork).map(({ date }) => date.slice(5));
    const [off, work] = [datesOf(false), datesOf(true)];
    const span = [...new Set([off[0], off.at(-1)])].join(' – ');
    return work.length > 0 ? `${span} · ${t.work} ${work.join(', ')}` : span;
  };

  return (
    <FormDialog
      width={640}
      title={t.importTitle(year)}
      form={form}
      submitLabel={preview ? t.import : t.preview}
      actions={
        <FileButton accept=".txt,.json" onFiles={(files) => void readFile(files)}>
          {t.chooseFile}
        </FileButton>
      }
      onClose={onClose}
    >
      <TextField
        name="text"
        label={t.text}
        hint={t.textHint}
        multiline
        minRows={6}
        maxRows={8}
        required
        autoFocus
      />
      {preview && (
        <>
          <Alert severity="success">{t.workdays(preview.workdays)}</Alert>
          <Facts
            items={[...groupBy(preview.list, ({ name }) => name)].map(([name, days]) => [
              name,
              summaryOf(days),
            ])}
          />
        </>
      )}
    </FormDialog>
  );
}
