import type { FocusEvent, ReactNode } from 'react';
import * as z from 'zod';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { createFolder, itemName, renameItem } from '@/lib/contract/disk';
import { DISK_READS, type Item } from './items';
import { diskMessages } from './messages';

/** Renames `item`, or names a new folder in `folderId`. */
export function NameDialog(props: {
  item?: Item;
  folderId?: string;
  onClose: () => void;
}): ReactNode {
  const { item, folderId = '', onClose } = props;
  const t = useMessages(diskMessages);
  const refresh = useRefresh();
  const form = useCallForm({
    schema: z.object({ name: itemName }),
    defaultValues: { name: item?.name ?? '' },
    async onSubmit({ name }) {
      if (item) await api(renameItem, { id: item.id, name }, { quiet: true });
      else await api(createFolder, { folderId, name }, { quiet: true });
      await refresh(...DISK_READS);
      onClose();
    },
  });
  // Typing then replaces the name and leaves its extension.
  const selectStem = ({ target }: FocusEvent): void => {
    if (!(target instanceof HTMLInputElement) || target.value !== item?.name) return;
    const dot = item.isFolder ? -1 : item.name.lastIndexOf('.');
    target.setSelectionRange(0, dot > 0 ? dot : item.name.length);
  };

  return (
    <FormDialog
      title={item ? t.rename : t.newFolder}
      submitLabel={item ? undefined : t.create}
      form={form}
      width={420}
      onClose={onClose}
    >
      <div onFocus={selectStem}>
        <TextField name="name" label={t.name} required autoFocus />
      </div>
    </FormDialog>
  );
}
