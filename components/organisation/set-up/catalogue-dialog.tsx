import type { ReactNode } from 'react';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import {
  catalogueForm,
  type CatalogueCalls,
  type catalogueEntry,
} from '@/lib/contract/organisation';
import { organisationMessages } from '../messages';

export type CatalogueEntry = Read<typeof catalogueEntry>;

export function CatalogueDialog(
  props: EditorProps<CatalogueEntry> & { calls: CatalogueCalls; codeLabel: string },
): ReactNode {
  const { calls, row: entry, title, save, onClose } = props;
  const t = useMessages(organisationMessages);
  const { name = '', code = '', remark = '', sort = 0 } = entry ?? {};
  const form = useCallForm({
    schema: catalogueForm,
    defaultValues: { name, code, remark, sort: String(sort) },
    onSubmit: (values) =>
      save(
        entry
          ? api(calls.update, { ...values, id: entry.id, version: entry.version }, { quiet: true })
          : api(calls.create, values, { quiet: true }),
      ),
  });
  return (
    <FormDialog title={title} form={form} onClose={onClose}>
      <TextField name="name" label={t.name} required autoFocus />
      <FormRow>
        <TextField name="code" label={props.codeLabel} />
        <TextField name="sort" label={t.sort} hint={t.sortHint} />
      </FormRow>
      <TextField name="remark" label={t.remark} multiline minRows={2} />
    </FormDialog>
  );
}
