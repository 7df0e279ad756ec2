import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { SelectField } from '@/components/ui/form/choice-fields';
import { Field, type Control } from '@/components/ui/form/field';
import { FieldRows } from '@/components/ui/form/field-rows';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { PersonField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { Picker, type Choice } from '@/components/ui/picker';
import { useCall } from '@/components/ui/use-call';
import { useSettled } from '@/components/ui/use-settled';
import { api } from '@/lib/client/api';
import {
  createObjective,
  listObjectives,
  objectiveForm,
  OKR_LIMITS,
  updateObjective,
} from '@/lib/contract/okr';
import { okrMessages } from './messages';
import { usePeriodOptions, useRefreshOkrs, type Objective } from './parts';

const BLANK = { title: '', unit: '', start: '0', target: '', weight: 1 };

function ParentPicker({
  own,
  value,
  onChange,
  ...input
}: Control<string | null> & { own?: Objective }): ReactNode {
  const [typed, setTyped] = useState('');
  const [chosen, setChosen] = useState<Choice[]>(
    own?.parentId ? [{ id: own.parentId, name: own.parentTitle }] : [],
  );
  const wanted = {
    view: 'all',
    period: useWatch({ name: 'period' }) as string,
    keyword: useSettled(typed),
    limit: 50,
  } as const;
  const found = useCall(listObjectives, wanted, { keepPrevious: true });
  const listed = (found.data?.list ?? [])
    .filter(({ id }) => id !== own?.id)
    .map(({ id, title, ownerName }) => ({ id, name: title, note: ownerName }));
  const choices = [...listed, ...chosen.filter(({ id }) => listed.every((one) => one.id !== id))];
  return (
    <Picker
      {...input}
      choices={choices}
      value={value ? [value] : []}
      isLoading={found.isLoading}
      isFiltered={({ id }) => listed.some((one) => one.id === id)}
      onSearch={(text) => setTyped(text.slice(0, 100))}
      onChange={([id]) => {
        setChosen(choices.filter((one) => one.id === id));
        onChange(id ?? null);
      }}
    />
  );
}

export function ObjectiveDialog({
  objective,
  period,
  onClose,
}: {
  objective?: Objective;
  period: string;
  onClose: () => void;
}): ReactNode {
  const [t, refresh, periods] = [
    useMessages(okrMessages),
    useRefreshOkrs(),
    usePeriodOptions(objective?.period ?? period),
  ];
  const form = useCallForm({
    schema: objectiveForm,
    defaultValues: {
      title: '',
      period,
      ownerId: null,
      parentId: null,
      weight: 1,
      keyResults: [BLANK],
      ...objective,
    },
    async onSubmit(values) {
      await (objective
        ? api(updateObjective, { ...objective, ...values }, { quiet: true })
        : api(createObjective, values, { quiet: true }));
      await refresh();
      onClose();
    },
  });
  return (
    <FormDialog title={objective ? t.objective : t.add} width={760} form={form} onClose={onClose}>
      <TextField name="title" label={t.objective} required autoFocus />
      <FormRow>
        <SelectField name="period" label={t.period} options={periods} required />
        {!objective && <PersonField name="ownerId" label={t.owner} hint={t.ownerHint} />}
      </FormRow>
      <FormRow>
        <Field<string | null> name="parentId" label={t.parent}>
          {(control) => <ParentPicker {...control} own={objective} />}
        </Field>
        <TextField name="weight" label={t.weight} hint={t.weightHint} inputMode="numeric" />
      </FormRow>
      <div>
        <Typography variant="h3">{t.keyResults}</Typography>
        <Typography variant="body2" color="textSecondary">
          {t.targetHint}
        </Typography>
      </div>
      <FieldRows
        name="keyResults"
        blank={BLANK}
        least={0}
        most={OKR_LIMITS.keyResults}
        columns="4fr 1.3fr 1.3fr 1fr 1fr"
        addLabel={t.addKeyResult}
        removeLabel={t.removeRow}
      >
        {(path) => (
          <>
            <Box sx={{ gridColumn: { xs: '1 / -1', sm: 'auto' } }}>
              <TextField name={`${path}.title`} label={t.keyResult} required />
            </Box>
            <TextField name={`${path}.start`} label={t.start} required />
            <TextField name={`${path}.target`} label={t.target} required />
            <TextField name={`${path}.unit`} label={t.unit} />
            <TextField name={`${path}.weight`} label={t.weight} inputMode="numeric" />
          </>
        )}
      </FieldRows>
    </FormDialog>
  );
}
