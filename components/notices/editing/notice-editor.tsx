import type { ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { RichText } from '@/components/ui/editor/rich-text';
import { SelectField } from '@/components/ui/form/choice-fields';
import { Field } from '@/components/ui/form/field';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { MB } from '@/lib/common/file-size';
import type { Read, ReplyOf } from '@/lib/contract/call';
import {
  createNotice,
  getNotice,
  noticeForm,
  updateNotice,
  type noticeRow,
} from '@/lib/contract/notice-editing';
import { editingMessages } from './messages';

export type NoticeRow = Read<typeof noticeRow>;

const WIDTH = 720;

function NoticeForm({ row, save, ...dialog }: EditorProps<ReplyOf<typeof getNotice>>): ReactNode {
  const t = useMessages(editingMessages);
  const { title = '', url = '', content = '', type = 2, status = 1 } = row ?? {};
  const form = useCallForm({
    schema: noticeForm,
    defaultValues: { title, url, content, type: String(type), status: String(status) },
    onSubmit: (values) =>
      save(
        row
          ? api(updateNotice, { ...row, ...values }, { quiet: true })
          : api(createNotice, values, { quiet: true }),
      ),
  });
  return (
    <FormDialog {...dialog} width={WIDTH} form={form}>
      <FormRow columns="1fr 110px 140px">
        <TextField name="title" label={t.heading} required autoFocus />
        <SelectField
          name="type"
          label={t.kind}
          required
          options={[
            { value: '2', label: t.text },
            { value: '1', label: t.link },
          ]}
        />
        <SelectField
          name="status"
          label={t.status}
          required
          options={[
            { value: '1', label: t.shown },
            { value: '0', label: t.hidden },
          ]}
        />
      </FormRow>
      {form.watch('type') === '1' ? (
        <TextField name="url" label={t.link} placeholder="https://" required />
      ) : (
        <Field<string> name="content" label={t.text} required>
          {({ value, onChange }) => (
            <RichText
              label={t.text}
              images="base64"
              maxImageBytes={MB}
              initialHtml={value}
              onChange={onChange}
            />
          )}
        </Field>
      )}
    </FormDialog>
  );
}

export function NoticeEditor({ row, ...editor }: EditorProps<NoticeRow>): ReactNode {
  const whole = useCall(
    getNotice,
    { id: row?.id ?? '' },
    { enabled: Boolean(row), quiet: true, once: true },
  );
  if (!row || whole.data) return <NoticeForm {...editor} row={whole.data} />;
  return (
    <Dialog width={WIDTH} title={editor.title} onClose={editor.onClose}>
      <Loaded query={whole}>{() => null}</Loaded>
    </Dialog>
  );
}
