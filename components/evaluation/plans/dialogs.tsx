import FormHelperText from '@mui/material/FormHelperText';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useFormState } from 'react-hook-form';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { DepartmentsField, PeopleField, PersonField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { useNavigate } from '@/components/ui/route';
import { useCall } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import { dayAfter } from '@/lib/common/days';
import { quarterOf, spanOfPeriod } from '@/lib/common/periods';
import type { ReplyOf } from '@/lib/contract/call';
import {
  addParticipant,
  createPlan,
  extendPlan,
  listPlanRules,
  planForm,
  updatePlan,
  type getPlan,
} from '@/lib/contract/evaluation-plans';
import { requiredLine } from '@/lib/contract/fields';
import { planPath, RATER_NAMES, RATERS } from '@/lib/contract/evaluation-words';
import { evaluationMessages } from '../messages';
import { useRefreshEvaluation } from '../parts';
import { planMessages } from './messages';

export type Plan = ReplyOf<typeof getPlan>;

function DueDates(): ReactNode {
  const t = useMessages(planMessages);
  return (
    <FormRow>
      <TextField name="summaryDue" label={t.summaryDue} type="date" required />
      <TextField name="reviewDue" label={t.reviewDue} type="date" required />
    </FormRow>
  );
}

export function PlanDialog({ plan, onClose }: { plan?: Plan; onClose: () => void }): ReactNode {
  const [t, { locale }, today] = [useMessages(planMessages), useLocale(), useToday()];
  const [navigate, refresh] = [useNavigate(), useRefreshEvaluation()];
  const rules = useCall(listPlanRules, {}).data?.list ?? [];
  const [firstDay, lastDay] = spanOfPeriod(quarterOf(dayAfter(today, -30)));
  const form = useCallForm({
    schema: planForm.extend({ ruleId: requiredLine(20) }),
    defaultValues: {
      ...{
        name: '',
        firstDay,
        lastDay,
        summaryDue: dayAfter(today, 7),
        reviewDue: dayAfter(today, 14),
      },
      ...{
        deptIds: [],
        includesNewcomers: false,
        weights: { self: 10, manager: 90, senior: 0, peer: 0 },
      },
      ...plan,
      ruleId: plan?.ruleId ?? '',
      userIds: plan?.users.map(({ id }) => id) ?? [],
      exceptIds: plan?.except.map(({ id }) => id) ?? [],
    },
    async onSubmit(values) {
      if (plan)
        await api(updatePlan, { ...values, id: plan.id, version: plan.version }, { quiet: true });
      else navigate(planPath((await api(createPlan, values, { quiet: true })).id));
      onClose();
      await refresh();
    },
  });
  const { weights } = useFormState({ control: form.control }).errors;
  const fault = (weights?.root ?? weights)?.message;
  return (
    <FormDialog title={plan?.name ?? t.add} width={640} form={form} onClose={onClose}>
      <FormRow>
        <TextField name="name" label={t.name} required autoFocus />
        <SelectField
          name="ruleId"
          label={t.rule}
          required
          options={rules.map(({ id, name }) => ({ value: id, label: name }))}
        />
        <TextField name="firstDay" label={t.firstDay} type="date" required />
        <TextField name="lastDay" label={t.lastDay} type="date" required />
      </FormRow>
      <DueDates />
      <Typography variant="h3">{t.who}</Typography>
      <DepartmentsField name="deptIds" label={t.departments} hint={t.departmentsHint} />
      <FormRow>
        <PeopleField name="userIds" label={t.users} known={plan?.users} />
        <PeopleField name="exceptIds" label={t.except} known={plan?.except} />
      </FormRow>
      <CheckboxField name="includesNewcomers" label={t.includesNewcomers} />
      <Typography variant="h3">{t.weights}</Typography>
      <div>
        <FormRow columns="repeat(4, 1fr)">
          {RATERS.map((rater) => (
            <TextField
              key={rater}
              name={`weights.${rater}`}
              label={RATER_NAMES[rater][locale]}
              inputMode="numeric"
            />
          ))}
        </FormRow>
        <FormHelperText error={Boolean(fault)} role={fault ? 'alert' : undefined}>
          {fault ?? t.weightsHint}
        </FormHelperText>
      </div>
    </FormDialog>
  );
}

export function DatesDialog({
  plan: { id, version, summaryDue, reviewDue },
  onClose,
}: {
  plan: Plan;
  onClose: () => void;
}): ReactNode {
  const [t, refresh] = [useMessages(planMessages), useRefreshEvaluation()];
  const form = useCallForm({
    schema: extendPlan.request,
    defaultValues: { id, version, summaryDue, reviewDue },
    onSubmit: (values) => api(extendPlan, values, { quiet: true }).then(refresh).then(onClose),
  });
  return (
    <FormDialog title={t.dates} form={form} onClose={onClose}>
      <DueDates />
    </FormDialog>
  );
}

export function AddPersonDialog({ plan, onClose }: { plan: Plan; onClose: () => void }): ReactNode {
  const [t, words, refresh] = [
    useMessages(planMessages),
    useMessages(evaluationMessages),
    useRefreshEvaluation(),
  ];
  const form = useCallForm({
    schema: addParticipant.request,
    defaultValues: { planId: plan.id, userId: null },
    onSubmit: ({ planId, userId }) =>
      api(addParticipant, { planId, userId: userId ?? '' }, { quiet: true })
        .then(refresh)
        .then(onClose),
  });
  return (
    <FormDialog title={t.addPerson} width={420} form={form} onClose={onClose}>
      <PersonField name="userId" label={words.person} required />
    </FormDialog>
  );
}
