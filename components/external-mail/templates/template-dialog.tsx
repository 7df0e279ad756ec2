import Box from '@mui/material/Box';
import { useEffect, useRef, useState, type FocusEvent, type ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { RichText, type EditorHandle } from '@/components/ui/editor/rich-text';
import { Field } from '@/components/ui/form/field';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { Picker } from '@/components/ui/picker';
import { Loaded } from '@/components/ui/states';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { requireUploaded, useUploads } from '@/components/ui/upload/use-uploads';
import { useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { keysToLabels, labelsToKeys } from '@/lib/common/template-variables';
import type { ReplyOf } from '@/lib/contract/call';
import { uploadAttachment } from '@/lib/contract/mail-sending';
import {
  createMailTemplate,
  getMailTemplate,
  getMailTemplateOptions,
  mailTemplateForm,
  MAX_TEMPLATE_FILES,
  updateMailTemplate,
} from '@/lib/contract/mail-templates';
import { templateMessages } from './messages';
import { TemplatePreview, type TemplateOptions } from './template-preview';
import { VariableButtons } from './variable-buttons';

const SIDE_BY_SIDE = {
  display: 'grid',
  gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'minmax(0, 3fr) minmax(0, 2fr)' },
  gap: 2.5,
};

function TemplateForm(
  props: EditorProps<ReplyOf<typeof getMailTemplate>> & { options: TemplateOptions },
): ReactNode {
  const { row: template, options, title, save, onClose } = props;
  const { variables } = options;
  const t = useMessages(templateMessages);
  const editor = useRef<EditorHandle>(null);
  const focusedSubject = useRef<HTMLInputElement>(undefined);
  const [firstHtml] = useState(() => keysToLabels(template?.content ?? '', variables));
  const uploads = useUploads(uploadAttachment, {
    initial: template?.attachmentList,
    limits: { count: MAX_TEMPLATE_FILES },
  });

  const form = useCallForm({
    schema: mailTemplateForm,
    defaultValues: {
      name: template?.name ?? '',
      templateType: template?.templateType ?? '',
      emailId: template?.emailId ?? '',
      subject: keysToLabels(template?.subject ?? '', variables),
      content: firstHtml,
      attachments: uploads.files.map(({ url }) => url),
    },
    async onSubmit(values) {
      requireUploaded(uploads);
      const subject = labelsToKeys(values.subject, variables);
      const request = { ...values, subject, content: labelsToKeys(values.content, variables) };
      await save(
        template
          ? api(
              updateMailTemplate,
              { ...request, id: template.id, version: template.version },
              { quiet: true },
            )
          : api(createMailTemplate, request, { quiet: true }),
      );
    },
  });
  const { setValue } = form;
  useEffect(() => {
    setValue(
      'attachments',
      uploads.files.map(({ url }) => url),
      { shouldDirty: true },
    );
  }, [uploads.files, setValue]);

  const noteFocus = ({ target }: FocusEvent): void => {
    focusedSubject.current = target instanceof HTMLInputElement ? target : undefined;
  };
  const insert = (place: string): void => {
    const input = focusedSubject.current;
    if (input?.name !== 'subject') return editor.current?.insertText(place);
    input.setRangeText(place, input.selectionStart ?? 0, input.selectionEnd ?? 0, 'end');
    setValue('subject', input.value, { shouldDirty: true });
    input.focus();
  };
  const [emailId, subject, content] = form.watch(['emailId', 'subject', 'content']);

  return (
    <FormDialog width={1080} title={title} form={form} onClose={onClose}>
      <FormRow columns="1fr 1fr 1.4fr">
        <TextField name="name" label={t.name} required autoFocus />
        <TextField name="templateType" label={t.type} hint={t.typeHint} required />
        <Field<string> name="emailId" label={t.mailbox} hint={t.mailboxHint} required>
          {({ value, onChange, ...control }) => (
            <Picker
              {...control}
              choices={options.mailboxes.map(({ id, emailName, senderAddr }) => ({
                id,
                name: emailName,
                note: senderAddr,
              }))}
              value={value ? [value] : []}
              onChange={([id = '']) => onChange(id)}
            />
          )}
        </Field>
      </FormRow>
      <Box sx={SIDE_BY_SIDE}>
        <Box sx={{ display: 'flex', flexDirection: 'column', gap: 1.5 }}>
          <div onFocus={noteFocus}>
            <TextField name="subject" label={t.subject} />
          </div>
          <VariableButtons variables={variables} onInsert={insert} />
          <div onFocus={noteFocus}>
            <Field<string> name="content" label={t.body}>
              {({ onChange }) => (
                <RichText
                  ref={editor}
                  label={t.body}
                  images="base64"
                  initialHtml={firstHtml}
                  onChange={onChange}
                  minHeight={240}
                />
              )}
            </Field>
          </div>
          <UploadArea label={t.attachments} uploads={uploads} />
        </Box>
        <TemplatePreview options={options} emailId={emailId} subject={subject} content={content} />
      </Box>
    </FormDialog>
  );
}

export function TemplateDialog({ row, ...editor }: EditorProps<{ id: string }>): ReactNode {
  const id = row?.id;
  const options = useCall(getMailTemplateOptions, {}, { quiet: true });
  const template = useCall(
    getMailTemplate,
    { id: id ?? '' },
    { enabled: Boolean(id), quiet: true, once: true },
  );
  if (options.data && (!id || template.data)) {
    return <TemplateForm {...editor} row={template.data} options={options.data} />;
  }
  return (
    <Dialog width={1080} title={editor.title} onClose={editor.onClose}>
      <Loaded<unknown> query={options.data ? template : options}>{() => null}</Loaded>
    </Dialog>
  );
}
