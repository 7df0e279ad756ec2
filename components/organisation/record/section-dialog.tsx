import { useState, type ReactNode } from 'react';
import * as z from 'zod';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { useToday } from '@/components/ui/use-today';
import { updateStaff } from '@/lib/contract/staff';
import { staffMessages } from '../staff/messages';
import { StaffInputs } from '../staff/staff-input';
import { isEditable, SECTIONS, valueIn, type Section, type StaffRecord } from './sections';
import { useSaveRecord } from './use-save-record';

type Values = Record<string, unknown>;

const changes = updateStaff.request.omit({ id: true, version: true });

export function SectionDialog(props: {
  record: StaffRecord;
  section: Section;
  onClose: () => void;
}): ReactNode {
  const { record, section, onClose } = props;
  const t = useMessages(staffMessages);
  const today = useToday();
  const save = useSaveRecord(record, onClose);
  const names = SECTIONS[section].filter((name) => isEditable(record, name));
  const [first] = useState<Values>(() => ({
    ...Object.fromEntries(names.map((name) => [name, valueIn(record, name)])),
    ...(section === 'job' && { effectiveDate: today }),
  }));
  // Only what was changed is checked and sent, so a masked number is never taken for a new one.
  const changed = (values: Values): Values =>
    Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== first[name]));
  const form = useCallForm({
    schema: z.preprocess(changed, changes),
    defaultValues: first,
    onSubmit: (values) => save(changed(values)),
  });
  const { managerId, managerName } = record;
  return (
    <FormDialog width={620} title={t.editSection(t[section])} form={form} onClose={onClose}>
      <StaffInputs
        names={names}
        manager={managerId ? { id: managerId, name: managerName } : undefined}
      >
        {section === 'job' && (
          <TextField
            name="effectiveDate"
            type="date"
            label={t.effectiveDate}
            hint={t.effectiveHint}
          />
        )}
      </StaffInputs>
    </FormDialog>
  );
}
