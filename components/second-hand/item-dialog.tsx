import { useEffect, type ReactNode } from 'react';
import { CheckboxField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { PICTURE_LIMITS } from '@/components/ui/upload/limits';
import { UploadArea } from '@/components/ui/upload/upload-area';
import { requireUploaded, useUploads } from '@/components/ui/upload/use-uploads';
import { useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import {
  createItem,
  itemForm,
  listItems,
  MOST_PHOTOS,
  updateItem,
} from '@/lib/contract/second-hand';
import { uploadPicture } from '@/lib/contract/storage';
import type { Item } from './item-card';
import { goodsMessages } from './messages';

const LIMITS = { ...PICTURE_LIMITS, count: MOST_PHOTOS };
const NEW_ITEM = {
  name: '',
  assetNo: '',
  condition: '',
  price: '',
  quantity: 1,
  perPerson: 1,
  needsWipe: false,
  isListed: true,
  photos: [] as Item['photos'],
};

export function ItemDialog({ item, onClose }: { item?: Item; onClose: () => void }): ReactNode {
  const [t, ui, refresh] = [useMessages(goodsMessages), useMessages(uiMessages), useRefresh()];
  const uploads = useUploads(uploadPicture, { limits: LIMITS, initial: item?.photos ?? [] });
  const form = useCallForm<typeof NEW_ITEM>({
    schema: itemForm,
    defaultValues: item ?? NEW_ITEM,
    async onSubmit(values) {
      requireUploaded(uploads);
      const writing = item
        ? api(updateItem, { ...item, ...values }, { quiet: true })
        : api(createItem, values, { quiet: true });
      await writing.finally(() => refresh(listItems));
      showMessage('success', ui.saved);
      onClose();
    },
  });
  const { setValue } = form;
  useEffect(
    () => setValue('photos', uploads.files, { shouldDirty: true }),
    [uploads.files, setValue],
  );
  return (
    <FormDialog title={item?.name ?? t.add} width={560} form={form} onClose={onClose}>
      <FormRow>
        <TextField name="name" label={t.name} required autoFocus />
        <TextField name="assetNo" label={t.assetNo} />
      </FormRow>
      <TextField name="condition" label={t.condition} multiline minRows={2} />
      <FormRow columns="2fr 1fr 1fr">
        <TextField name="price" label={t.price} placeholder="0.00" required />
        <TextField name="quantity" label={t.quantity} required />
        <TextField name="perPerson" label={t.perPerson} required />
      </FormRow>
      <UploadArea label={t.photos} uploads={uploads} />
      <div>
        <CheckboxField name="isListed" label={t.isListed} />
        <CheckboxField name="needsWipe" label={t.needsWipe} />
      </div>
    </FormDialog>
  );
}
