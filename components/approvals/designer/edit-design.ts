import {
  stepSettings,
  type Branch,
  type Design,
  type FormField,
  type Step,
} from '@/lib/contract/approval-design';

export function newKey(): string {
  return `k${[...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join('')}`;
}

export const newBranch = (): Branch => ({ key: newKey(), conditions: [], steps: [] });

export function newStep(type: Step['type']): Step {
  const settings = stepSettings.parse({
    key: newKey(),
    type,
    by: type === 'cc' ? 'people' : 'manager',
  });
  return { ...settings, branches: type === 'branch' ? [newBranch(), newBranch()] : [] };
}

export function newField(type: FormField['type'], label: string): FormField {
  return {
    key: newKey(),
    type,
    label,
    labelEn: '',
    hint: '',
    isRequired: false,
    options: [],
    columns: [],
  };
}

/** Replaces each step, at any depth, by what `change` makes of it. */
export function mapSteps(steps: Step[], change: (step: Step) => Step | Step[]): Step[] {
  return steps.flatMap((step) =>
    change({
      ...step,
      branches: step.branches.map((branch) => ({
        ...branch,
        steps: mapSteps(branch.steps, change),
      })),
    }),
  );
}

/** With one branch left there is nothing to choose, so its steps take the condition's place. */
export function withoutBranch(step: Step, key: string): Step[] {
  const branches = step.branches.filter((branch) => branch.key !== key);
  return branches.length > 1 ? [{ ...step, branches }] : branches.flatMap(({ steps }) => steps);
}

export function withForm({ flow }: Design, form: FormField[]): Design {
  const exists = (key: string): boolean => form.some((field) => field.key === key);
  return {
    form,
    flow: mapSteps(flow, (step) => ({ ...step, hiddenFields: step.hiddenFields.filter(exists) })),
  };
}

export function moved<Item>(items: Item[], from: number, by: number): Item[] {
  return items.toSpliced(from, 1).toSpliced(from + by, 0, ...items.slice(from, from + 1));
}
