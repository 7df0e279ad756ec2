import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { TermsFields, termsForm } from '@/components/onboarding/public';
import { CheckboxField } from '@/components/ui/form/choice-fields';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { RadioField } from '@/components/ui/form/radio-field';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import { dayAfter } from '@/lib/common/days';
import { STAGE_NAMES, VERDICT_NAMES, VERDICTS } from '@/lib/contract/interview-words';
import { giveFeedback, makeOffer, moveCandidate } from '@/lib/contract/interviews';
import { interviewMessages } from '../messages';
import { RoundDialog } from './round-dialog';
import type { Letter, StepProps } from './step';

const QUIET = { quiet: true };
const DAYS_TO_ANSWER = 5;

const letterIf =
  (isWanted: boolean, templateType: Letter['templateType']) => (): Letter | undefined =>
    isWanted ? { templateType } : undefined;

function FeedbackDialog({ step, finish, onClose }: StepProps): ReactNode {
  const [t, { locale }] = [useMessages(interviewMessages), useLocale()];
  const form = useCallForm({
    schema: giveFeedback.request,
    defaultValues: { id: step.round?.id ?? '', verdict: '', comment: '' },
    onSubmit: (values) => finish(api(giveFeedback, values, QUIET).then(() => undefined)),
  });
  const options = VERDICTS.map((value) => ({ value, label: VERDICT_NAMES[value][locale] }));
  return (
    <FormDialog title={t.giveFeedback} submitLabel={t.submit} form={form} onClose={onClose}>
      <RadioField name="verdict" label={t.verdict} options={options} required />
      <TextField name="comment" label={t.comment} hint={t.isFinal} required multiline minRows={5} />
    </FormDialog>
  );
}

function OfferDialog({ step, finish, onClose }: StepProps): ReactNode {
  const [t, today] = [useMessages(interviewMessages), useToday()];
  const { id, version, recruiting } = step.candidate;
  const { offer, openingTerms, email } = recruiting ?? {};
  const known = offer ?? openingTerms;
  const form = useCallForm({
    schema: makeOffer.request,
    defaultValues: {
      ...{ id, version },
      terms: termsForm(known),
      answerBy: offer?.answerBy ?? dayAfter(today, DAYS_TO_ANSWER),
      thenWrite: Boolean(email),
    },
    onSubmit: ({ thenWrite, terms, ...values }) => {
      const { entityId, deptId, postId } = terms;
      const chosen = {
        ...terms,
        entityId: entityId ?? '',
        deptId: deptId ?? '',
        postId: postId ?? '',
      };
      return finish(
        api(makeOffer, { ...values, terms: chosen }, QUIET).then(letterIf(thenWrite, 'offer')),
      );
    },
  });
  return (
    <FormDialog title={t.offer} width={640} form={form} onClose={onClose}>
      <TermsFields
        manager={known?.managerId ? { id: known.managerId, name: known.managerName } : undefined}
      />
      <TextField name="answerBy" label={t.answerBy} type="date" required />
      {email && <CheckboxField name="thenWrite" label={t.thenOffer} />}
    </FormDialog>
  );
}

function DropDialog({ step, finish, onClose }: StepProps): ReactNode {
  const [t, { locale }] = [useMessages(interviewMessages), useLocale()];
  const { id, version, recruiting } = step.candidate;
  const stage = step.kind === 'rejected' ? step.kind : 'withdrawn';
  const mayWrite = stage === 'rejected' && Boolean(recruiting?.email);
  const form = useCallForm({
    schema: moveCandidate.request,
    defaultValues: { id, version, stage, note: '', thenWrite: mayWrite } as const,
    onSubmit: ({ thenWrite, ...values }) =>
      finish(api(moveCandidate, values, QUIET).then(letterIf(thenWrite, 'refusal'))),
  });
  return (
    <FormDialog title={t.moveTo(STAGE_NAMES[stage][locale])} form={form} onClose={onClose}>
      {recruiting?.entry && <Typography color="textSecondary">{t.endsEntry}</Typography>}
      <TextField name="note" label={t.why} hint={t.whyHint} autoFocus multiline minRows={2} />
      {mayWrite && <CheckboxField name="thenWrite" label={t.thenRefusal} />}
    </FormDialog>
  );
}

const DIALOGS = {
  round: RoundDialog,
  feedback: FeedbackDialog,
  offered: OfferDialog,
  rejected: DropDialog,
  withdrawn: DropDialog,
};

export function StepDialog(props: StepProps): ReactNode {
  const Shown = DIALOGS[props.step.kind];
  return <Shown {...props} />;
}
