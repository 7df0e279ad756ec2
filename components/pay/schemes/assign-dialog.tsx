import type { ReactNode } from 'react';
import { SelectField } from '@/components/ui/form/choice-fields';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { DepartmentsField, PeopleField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { assignScheme } from '@/lib/contract/pay-schemes';
import { useRefreshFiles } from '../people/parts';
import { schemeMessages } from './messages';

interface Props {
  title: string;
  schemes: { id: string; name: string }[];
  /** With one, a scheme is picked for them; else people for the first scheme. */
  person?: { id: string; fromDate: string };
  onClose: () => void;
}

export function AssignDialog({ title, schemes, person, onClose }: Props): ReactNode {
  const [t, today, refresh] = [useMessages(schemeMessages), useToday(), useRefreshFiles()];
  const form = useCallForm({
    schema: assignScheme.request,
    defaultValues: {
      schemeId: schemes[0]?.id ?? '',
      userIds: person ? [person.id] : [],
      deptIds: [],
      fromDate: person?.fromDate || `${today.slice(0, 7)}-01`,
    },
    async onSubmit(values) {
      const { count } = await api(assignScheme, values, { quiet: true });
      await refresh();
      showMessage('success', t.assigned(count));
      onClose();
    },
  });
  return (
    <FormDialog title={title} width={480} form={form} onClose={onClose}>
      {person ? (
        <SelectField
          name="schemeId"
          label={t.schemes}
          required
          options={schemes.map(({ id, name }) => ({ value: id, label: name }))}
        />
      ) : (
        <>
          <PeopleField name="userIds" label={t.persons} />
          <DepartmentsField name="deptIds" label={t.departments} hint={t.departmentsHint} />
        </>
      )}
      <TextField name="fromDate" label={t.fromDate} hint={t.fromHint} type="date" required />
    </FormDialog>
  );
}
