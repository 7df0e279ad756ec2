import type { ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { RowActions } from '@/components/ui/list/cell';
import { useEditing, type EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { PlainTable } from '@/components/ui/plain-table';
import { api } from '@/lib/client/api';
import {
  createSystemType,
  deleteSystemType,
  systemTypeForm,
  updateSystemType,
} from '@/lib/contract/systems';
import { systemMessages } from './messages';
import { SYSTEM_CALLS, useSystemTypes, type SystemType } from './queries';

function TypeDialog({ row, title, save, onClose }: EditorProps<SystemType>): ReactNode {
  const t = useMessages(systemMessages);
  const form = useCallForm({
    schema: systemTypeForm,
    defaultValues: { typeName: row?.typeName ?? '', sort: String(row?.sort ?? 0) },
    onSubmit: (values) =>
      save(
        row
          ? api(updateSystemType, { ...row, ...values }, { quiet: true })
          : api(createSystemType, values, { quiet: true }),
      ),
  });
  return (
    <FormDialog width={400} title={title} form={form} onClose={onClose}>
      <TextField name="typeName" label={t.name} required autoFocus />
      <TextField name="sort" label={t.sort} hint={t.sortHint} />
    </FormDialog>
  );
}

export function TypesDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useMessages(systemMessages);
  const ui = useMessages(uiMessages);
  const editing = useEditing<SystemType>({
    remove: deleteSystemType,
    refresh: SYSTEM_CALLS,
    nameOf: (row) => row.typeName,
    addLabel: t.addType,
  });
  return (
    <Dialog title={t.types} onClose={onClose} actions={editing.addButton}>
      <PlainTable
        label={t.types}
        rows={useSystemTypes()}
        columns={[
          { label: t.name, render: (row) => row.typeName },
          { label: t.sort, render: (row) => row.sort },
          {
            label: ui.actions,
            render: (row) => <RowActions actions={editing.rowActions?.of(row) ?? []} />,
          },
        ]}
      />
      {editing.dialog && <TypeDialog {...editing.dialog} />}
    </Dialog>
  );
}
