import { useEffect, type ReactNode } from 'react';
import { FormRow } from '@/components/ui/form/form';
import { OrderAndStatus } from '@/components/ui/form/order-and-status';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { asOnOff } from '@/components/ui/on-off';
import { PICTURE_LIMITS } from '@/components/ui/upload/limits';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { requireUploaded, useUploads } from '@/components/ui/upload/use-uploads';
import { api } from '@/lib/client/api';
import { fileNameOf } from '@/lib/client/download';
import type { Read } from '@/lib/contract/call';
import { createSlide, slideForm, updateSlide, type slide } from '@/lib/contract/slides';
import { uploadPicture } from '@/lib/contract/storage';
import { slideMessages } from './messages';

export type Slide = Read<typeof slide>;

const ONE_PICTURE = { ...PICTURE_LIMITS, count: 1 };

export function SlideDialog({ row, save, ...dialog }: EditorProps<Slide>): ReactNode {
  const t = useMessages(slideMessages);
  const {
    title = '',
    content = '',
    linkUrl = '',
    imageUrl = '',
    startDate = '',
    endDate = '',
  } = row ?? {};
  const uploads = useUploads(uploadPicture, {
    limits: ONE_PICTURE,
    initial: imageUrl ? [{ url: imageUrl, name: fileNameOf(imageUrl) }] : [],
  });
  const form = useCallForm({
    schema: slideForm,
    defaultValues: {
      title,
      content,
      linkUrl,
      imageUrl,
      startDate,
      endDate,
      sort: String(row?.sort ?? 0),
      status: asOnOff(row?.status),
    },
    async onSubmit(values) {
      requireUploaded(uploads);
      await save(
        row
          ? api(updateSlide, { ...row, ...values }, { quiet: true })
          : api(createSlide, values, { quiet: true }),
      );
    },
  });
  const { setValue } = form;
  useEffect(
    () => setValue('imageUrl', uploads.files[0]?.url ?? '', { shouldDirty: true }),
    [uploads.files, setValue],
  );

  return (
    <FormDialog {...dialog} width={560} form={form}>
      <TextField name="title" label={t.heading} required autoFocus />
      <TextField name="content" label={t.text} multiline minRows={2} />
      <TextField name="linkUrl" label={t.link} placeholder="https://" />
      <FormRow>
        <TextField name="startDate" label={t.startDate} type="date" />
        <TextField name="endDate" label={t.endDate} type="date" />
      </FormRow>
      <OrderAndStatus />
      <UploadArea label={t.picture} uploads={uploads} />
    </FormDialog>
  );
}
