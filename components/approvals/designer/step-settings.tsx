import type { ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Picker } from '@/components/ui/picker';
import type { Option } from '@/components/ui/select';
import { UserPicker } from '@/components/ui/user-picker';
import { APPROVERS, MODES, type Step } from '@/lib/contract/approval-design';
import { APPROVER_NAMES } from '@/lib/contract/approval-rules';
import { useLabel } from '../parts';
import { useFlow } from './flow-context';
import { Labelled, SelectSetting, TextSetting } from './labelled';
import { designerMessages } from './messages';

const numbers = (values: number[]): Option[] =>
  [...new Set(values)]
    .sort((a, b) => a - b)
    .map((value) => ({ value: String(value), label: String(value) }));

export const canBeSeveral = ({ by }: Step): boolean =>
  ['people', 'role', 'post', 'choice'].includes(by);

export function StepSettings({
  step,
  onChange,
}: {
  step: Step;
  onChange: (step: Step) => void;
}): ReactNode {
  const t = useMessages(designerMessages);
  const { locale } = useLocale();
  const label = useLabel();
  const { form, names, addPeople } = useFlow();
  const { by, ids } = step;
  const set = (change: Partial<Step>): void => onChange({ ...step, ...change });
  const picking = {
    multiple: true,
    value: ids,
    onChange: (chosen: string[]) => set({ ids: chosen }),
  };
  return (
    <>
      <SelectSetting
        label={t.by}
        value={by}
        options={APPROVERS.map((value) => ({ value, label: APPROVER_NAMES[value][locale] }))}
        onChange={(next) => set({ by: next, ids: [] })}
      />
      {by === 'people' && (
        <Labelled label={t.people}>
          {(id) => <UserPicker id={id} {...picking} known={names.people} onPick={addPeople} />}
        </Labelled>
      )}
      {(by === 'role' || by === 'post') && (
        <Labelled label={t[by]}>
          {(id) => <Picker id={id} {...picking} choices={names[by]} />}
        </Labelled>
      )}
      {by === 'chain' && (
        <SelectSetting
          label={t.levels}
          value={String(step.levels)}
          options={numbers([1, 2, 3, 4, 5, 10, step.levels])}
          onChange={(levels) => set({ levels: Number(levels) })}
        />
      )}
      {step.type === 'approver' && canBeSeveral(step) && (
        <SelectSetting
          label={t.mode}
          value={step.mode}
          options={MODES.map((value) => ({ value, label: t[value] }))}
          onChange={(mode) => set({ mode })}
        />
      )}
      <TextSetting
        label={t.stepName}
        maxLength={40}
        placeholder={APPROVER_NAMES[by][locale]}
        value={step.name}
        onChange={(name) => set({ name })}
      />
      {step.type === 'approver' && (
        <SelectSetting
          label={t.remindDays}
          value={String(step.remindDays)}
          options={numbers([0, 1, 2, 3, 5, 10, step.remindDays]).with(0, {
            value: '0',
            label: t.never,
          })}
          onChange={(days) => set({ remindDays: Number(days) })}
        />
      )}
      <Labelled label={t.hiddenFields}>
        {(id) => (
          <Picker
            id={id}
            multiple
            choices={form.map((field) => ({ id: field.key, name: label(field) }))}
            value={step.hiddenFields}
            onChange={(hiddenFields) => set({ hiddenFields })}
          />
        )}
      </Labelled>
    </>
  );
}
