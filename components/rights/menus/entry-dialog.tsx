import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { Field, type FieldProps } from '@/components/ui/form/field';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { Picker, type Choice } from '@/components/ui/picker';
import { api } from '@/lib/client/api';
import {
  createMenuEntry,
  menuEntryForm,
  menuType,
  menuVariant,
  updateMenuEntry,
  type MenuType,
} from '@/lib/contract/menu-entries';
import { useSaved } from '../use-saved';
import { rowsOf, under, type Entry } from './entries';
import type { Editing } from './entry-cells';
import { IconPicker } from './icon-picker';
import { menuMessages } from './messages';

function EntryField(props: FieldProps & { choices: Choice[]; placeholder?: string }): ReactNode {
  const { choices, placeholder, ...field } = props;
  return (
    <Field<string> {...field}>
      {({ value, onChange, ...control }) => (
        <Picker
          {...control}
          choices={choices}
          placeholder={placeholder}
          value={value ? [value] : []}
          onChange={([id = '']) => onChange(id)}
        />
      )}
    </Field>
  );
}

function choiceOf(all: Entry[], { id, label, parentId }: Entry): Choice {
  return { id, name: label, note: all.find((other) => other.id === parentId)?.label };
}

/** Where an entry of this type can go: not inside itself. */
function parentChoices(all: Entry[], type: MenuType, ownId?: string): Choice[] {
  if (type === 'button') {
    return all
      .filter((entry) => entry.type !== 'directory' && entry.type !== 'button')
      .map((entry) => choiceOf(all, entry));
  }
  const directories = all.filter((entry) => entry.type === 'directory' && entry.id !== ownId);
  return rowsOf(directories, () => true).map(({ id, label, depth }) => ({
    id,
    name: label,
    depth,
  }));
}

const SCHEMA = menuEntryForm.omit({ parentId: true, screenId: true });

export function EntryDialog(props: Editing & { all: Entry[]; onClose: () => void }): ReactNode {
  const { all, entry, parent, onClose } = props;
  const t = useMessages(menuMessages);
  const saved = useSaved(onClose);
  const lastSort = under(all, parent?.id ?? null).at(-1)?.sort ?? 0;
  const newType: MenuType = parent && parent.type !== 'directory' ? 'button' : 'link';
  const screens = all.filter(({ isBuiltIn, type }) => isBuiltIn && type === 'page');
  const needsRole = (type: MenuType, screenId: string): boolean =>
    type === 'page' && screens.some(({ id, permission }) => id === screenId && permission !== '');

  const form = useCallForm({
    schema: SCHEMA,
    defaultValues: {
      type: entry?.type ?? newType,
      parentId: entry?.parentId ?? parent?.id ?? '',
      title: entry?.title ?? '',
      titleEn: entry?.titleEn ?? '',
      icon: entry?.icon ?? 'link',
      sort: String(entry?.sort ?? lastSort + 10),
      hidden: entry?.hidden ?? false,
      variant: entry?.variant ?? 'both',
      forEveryone: entry?.forEveryone ?? true,
      screenId: entry?.screenId ?? '',
      address: entry?.address ?? '',
      permission: entry?.permission ?? '',
    },
    onSubmit(values) {
      const request = {
        ...values,
        parentId: values.parentId || null,
        screenId: values.screenId || null,
        forEveryone: values.forEveryone && !needsRole(values.type, values.screenId),
      };
      return saved(
        entry
          ? api(
              updateMenuEntry,
              { ...request, id: entry.id, version: entry.version },
              { quiet: true },
            )
          : api(createMenuEntry, request, { quiet: true }),
      );
    },
  });
  const [type, screenId] = useWatch({ control: form.control, name: ['type', 'screenId'] });
  const isOwn = !entry?.isBuiltIn;
  const isButton = type === 'button';

  return (
    <FormDialog
      title={entry ? t.editTitle(entry.label) : t.add}
      form={form}
      width={640}
      onClose={onClose}
    >
      {!entry && (
        <SelectField
          name="type"
          label={t.type}
          hint={t[`${type}Hint`]}
          required
          options={menuType.options.map((value) => ({ value, label: t[value] }))}
        />
      )}
      <FormRow>
        <TextField name="title" label={t.name} required autoFocus />
        <TextField name="titleEn" label={t.nameEn} />
      </FormRow>
      {isOwn && type === 'page' && (
        <EntryField
          name="screenId"
          label={t.screen}
          required
          choices={screens.map((screen) => choiceOf(all, screen))}
        />
      )}
      {isOwn && (type === 'link' || type === 'frame') && (
        <TextField name="address" label={t.address} placeholder="https://" required />
      )}
      {isOwn && isButton && (
        <TextField
          name="permission"
          label={t.permission}
          hint={t.permissionHint}
          placeholder="crm:customer:export"
          required
        />
      )}
      {(isOwn || !isButton) && (
        <EntryField
          name="parentId"
          label={t.parent}
          required={isButton}
          placeholder={isButton ? undefined : t.top}
          choices={parentChoices(all, type, entry?.id)}
        />
      )}
      {!isButton && (
        <>
          <Field<string> name="icon" label={t.icon}>
            {({ value, onChange }) => (
              <IconPicker label={t.icon} value={value} onChange={onChange} />
            )}
          </Field>
          <FormRow>
            <TextField name="sort" label={t.sort} hint={t.sortHint} />
            <SelectField
              name="variant"
              label={t.variant}
              required
              options={menuVariant.options.map((value) => ({ value, label: t[value] }))}
            />
          </FormRow>
          <FormRow>
            <CheckboxField name="hidden" label={t.hide} hint={t.hideHint} />
            {isOwn && type !== 'directory' && !needsRole(type, screenId) && (
              <CheckboxField name="forEveryone" label={t.everyone} hint={t.everyoneHint} />
            )}
          </FormRow>
        </>
      )}
    </FormDialog>
  );
}
