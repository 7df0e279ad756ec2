import { useRef, type ReactNode } from 'react';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { PeopleField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useLocale, useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { upload } from '@/lib/client/upload';
import {
  createSeal,
  SEAL_KINDS,
  sealForm,
  setSealPicture,
  updateSeal,
} from '@/lib/contract/seal-register';
import { KIND_NAMES } from '@/lib/contract/seal-words';
import { sealMessages } from '../messages';
import type { Seal } from '../parts';
import { FileChoice } from './file-choice';
import { manageMessages } from './messages';

export function SealDialog(
  props: EditorProps<Seal> & { entities: { id: string; name: string }[] },
): ReactNode {
  const { row, title, save, onClose, entities } = props;
  const [t, own, { locale }] = [
    useMessages(sealMessages),
    useMessages(manageMessages),
    useLocale(),
  ];
  const picture = useRef<File>(undefined);
  // If only the picture is refused, the next try changes the seal that the first one saved.
  const stored = useRef(row && { id: row.id, version: Number(row.version) });
  const defaultValues = {
    name: row?.name ?? '',
    kind: row?.kind ?? 'official',
    entityId: row?.entityId ?? '',
    keeperIds: row?.keepers.map(({ id }) => id) ?? [],
    widthMm: row?.widthMm ?? 42,
    heightMm: row?.heightMm ?? 42,
    isOn: row?.isOn ?? true,
    file: '',
  };
  const write = async (values: typeof defaultValues): Promise<void> => {
    const old = stored.current;
    if (old) await api(updateSeal, { ...values, ...old }, { quiet: true });
    const id = old?.id ?? (await api(createSeal, values, { quiet: true })).id;
    stored.current = { id, version: (old?.version ?? 0) + 1 };
    if (picture.current) await upload(setSealPicture, { id }, picture.current);
  };
  const form = useCallForm({
    schema: sealForm.omit({ entityId: true }),
    defaultValues,
    onSubmit: (values) => save(write(values)),
  });
  return (
    <FormDialog title={title} width={540} form={form} onClose={onClose}>
      <FormRow>
        <TextField name="name" label={own.name} required autoFocus />
        <SelectField
          name="kind"
          label={own.kind}
          options={SEAL_KINDS.map((value) => ({ value, label: KIND_NAMES[value][locale] }))}
          required
        />
      </FormRow>
      <SelectField
        name="entityId"
        label={own.entity}
        options={entities.map(({ id, name }) => ({ value: id, label: name }))}
      />
      <PeopleField
        name="keeperIds"
        label={t.keepers}
        hint={own.keepersHint}
        known={row?.keepers}
        required
      />
      <FormRow>
        <TextField name="widthMm" label={own.width} inputMode="numeric" required />
        <TextField name="heightMm" label={own.height} inputMode="numeric" required />
      </FormRow>
      <FileChoice
        label={own.picture}
        hint={own.pictureHint}
        accept=".png,.jpg,.jpeg"
        onFile={(file) => (picture.current = file)}
      />
      <CheckboxField name="isOn" label={own.isOn} />
    </FormDialog>
  );
}
