import type { ReactNode } from 'react';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { api } from '@/lib/client/api';
import { inviteEntry, updateEntry } from '@/lib/contract/onboarding';
import { STAFF_LABELS } from '@/lib/contract/staff-fields';
import { TermsFields, termsForm } from '../terms';
import { entryMessages } from './messages';
import { useWrite, type Entry } from './parts';

function AddressField(): ReactNode {
  const [t, { locale }] = [useMessages(entryMessages), useLocale()];
  return (
    <TextField
      name="email"
      type="email"
      label={STAFF_LABELS.personalEmail[locale]}
      hint={t.addressHint}
      required
    />
  );
}

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [t, { locale }, write] = [useMessages(entryMessages), useLocale(), useWrite()];
  const form = useCallForm({
    schema: inviteEntry.request,
    defaultValues: { name: '', mobile: '', email: '', terms: termsForm() },
    onSubmit: (values) =>
      write(api(inviteEntry, inviteEntry.request.parse(values), { quiet: true }), t.invited).then(
        onClose,
      ),
  });
  return (
    <FormDialog width={620} title={t.invite} submitLabel={t.send} form={form} onClose={onClose}>
      <FormRow>
        <TextField name="name" label={STAFF_LABELS.name[locale]} required autoFocus />
        <TextField name="mobile" type="tel" label={STAFF_LABELS.mobile[locale]} />
      </FormRow>
      <AddressField />
      <TermsFields />
    </FormDialog>
  );
}

export function EditDialog({ entry, onClose }: { entry: Entry; onClose: () => void }): ReactNode {
  const [t, ui, write] = [useMessages(entryMessages), useMessages(uiMessages), useWrite()];
  const { id, version, email, terms } = entry;
  const form = useCallForm({
    schema: updateEntry.request,
    defaultValues: { id, version, email, terms: termsForm(terms) },
    onSubmit: (values) =>
      write(api(updateEntry, updateEntry.request.parse(values), { quiet: true }), ui.saved).then(
        onClose,
      ),
  });
  return (
    <FormDialog width={620} title={t.editTitle} form={form} onClose={onClose}>
      <AddressField />
      <TermsFields
        manager={terms.managerId ? { id: terms.managerId, name: terms.managerName } : undefined}
      />
    </FormDialog>
  );
}
