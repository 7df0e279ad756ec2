import Alert from '@mui/material/Alert';
import Button from '@mui/material/Button';
import { useEffect, useState, type ReactNode } from 'react';
import { useFormState, useWatch } from 'react-hook-form';
import { RequestForm, RoutePreview } from '@/components/approvals/apply/public';
import { RequestPanel, useRefreshApprovals } from '@/components/approvals/panel/public';
import { Facts } from '@/components/ui/facts';
import { Form, FormRow, SubmitButton } from '@/components/ui/form/form';
import { RadioField } from '@/components/ui/form/radio-field';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { Page } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { useLinkTo, useRoute } from '@/components/ui/route';
import { Inline, Prose, Stack } from '@/components/ui/stack';
import { Loaded } from '@/components/ui/states';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { newRequestKey } from '@/lib/client/request-key';
import type { ReplyOf } from '@/lib/contract/call';
import { optionalDay } from '@/lib/contract/fields';
import { LEAVING_PATH } from '@/lib/contract/job-changes';
import {
  assessment,
  assessProbation,
  getProbation,
  OUTCOME_NAMES,
  OUTCOMES,
  saveProbationSummary,
  type Outcome,
} from '@/lib/contract/probation';
import { probationMessages } from './messages';
import { StateTag, useRefreshProbations } from './parts';

type Review = ReplyOf<typeof getProbation>;

function SummaryForm({ reviewId, summary }: Review): ReactNode {
  const [t, ui] = [useMessages(probationMessages), useMessages(uiMessages)];
  const form = useCallForm({
    schema: saveProbationSummary.request,
    defaultValues: { id: reviewId, summary },
    async onSubmit(values) {
      await api(saveProbationSummary, values, { quiet: true });
      form.reset(values);
      showMessage('success', ui.saved);
    },
  });
  useUnsavedWork(useFormState({ control: form.control }).isDirty);
  return (
    <Form form={form}>
      <TextField name="summary" label={t.write} required multiline minRows={8} />
      <Inline>
        <SubmitButton>{ui.save}</SubmitButton>
      </Inline>
    </Form>
  );
}

function AssessForm(review: Review): ReactNode {
  const [t, { locale }, refresh, refreshApprovals] = [
    useMessages(probationMessages),
    useLocale(),
    useRefreshProbations(),
    useRefreshApprovals(),
  ];
  const { reviewId, returnedId, assessment: earlier } = review;
  const [requestKey] = useState(newRequestKey);
  const form = useCallForm({
    schema: assessment.extend({ effectiveDate: optionalDay }),
    defaultValues: {
      ...{
        reviewId,
        outcome: earlier?.outcome ?? ('confirm' as Outcome),
        score: String(earlier?.score ?? ''),
        comment: earlier?.comment ?? '',
      },
      effectiveDate: (earlier?.outcome === 'early' && review.effectiveDate) || '',
      choices: {},
    },
    async onSubmit(values) {
      await api(assessProbation, { ...values, id: returnedId, requestKey }, { quiet: true });
      await Promise.all([refresh(), refreshApprovals()]);
    },
  });
  const [outcome, score] = useWatch({ control: form.control, name: ['outcome', 'score'] });
  useUnsavedWork(Object.keys(useFormState({ control: form.control }).dirtyFields).length > 0);
  const route = (
    <RoutePreview
      kindId={review.kindId}
      id={returnedId}
      subjectId={review.id}
      values={{ outcome: OUTCOME_NAMES[outcome].zh, score }}
    />
  );
  return (
    <RequestForm form={form} route={route}>
      <RadioField
        name="outcome"
        label={t.outcome}
        options={OUTCOMES.map((value) => ({ value, label: OUTCOME_NAMES[value][locale] }))}
      />
      <FormRow>
        <TextField name="score" label={t.score} inputMode="numeric" required />
        {outcome === 'early' && (
          <TextField name="effectiveDate" label={t.effectiveDate} type="date" required />
        )}
      </FormRow>
      <TextField
        name="comment"
        label={t.comment}
        hint={outcome === 'fail' ? t.failHint : t.commentHint}
        required
        multiline
        minRows={4}
      />
    </RequestForm>
  );
}

function Shown(review: Review): ReactNode {
  const [t, { locale }, { setTitle }] = [useMessages(probationMessages), useLocale(), useRoute()];
  const [linkTo, refresh] = [useLinkTo(), useRefreshProbations()];
  const { assessment: given, requestId, state } = review;
  const title = `${t.title} · ${review.userName}`;
  useEffect(() => setTitle(title), [title, setTitle]);
  const lead = [
    review.deptName,
    review.hireDate && `${t.hireDate} ${review.hireDate}`,
    `${t.endDate} ${review.endDate}`,
  ]
    .filter(Boolean)
    .join(' · ');
  return (
    <Page title={title} summary={<StateTag state={state} />} lead={lead} width={1000}>
      <Stack>
        <Stack aside={requestId && <RequestPanel id={requestId} onChange={refresh} />}>
          {state === 'failed' && (
            <Alert
              severity="warning"
              action={
                <Button size="small" {...linkTo(LEAVING_PATH)}>
                  {t.toLeaving}
                </Button>
              }
            >
              {t.failed}
            </Alert>
          )}
          {review.mayWrite ? (
            <SummaryForm {...review} />
          ) : (
            <Panel title={t.summary}>
              <Prose text={review.summary} none={t.noSummary} />
            </Panel>
          )}
          {given && !review.mayAssess && (
            <Panel title={t.assessment}>
              <Facts
                isRoomy
                items={[
                  [t.outcome, OUTCOME_NAMES[given.outcome][locale]],
                  [t.effectiveDate, review.effectiveDate],
                  [t.score, given.score],
                  [t.assessor, given.assessorName],
                  [t.comment, <Prose key="comment" text={given.comment} />],
                ]}
              />
            </Panel>
          )}
        </Stack>
        {review.mayAssess && <AssessForm {...review} />}
      </Stack>
    </Page>
  );
}

export function ReviewPage(wanted: { id?: string; requestId?: string }): ReactNode {
  const query = useCall(getProbation, wanted, { quiet: true, staleMs: 0 });
  return <Loaded query={query}>{(review) => <Shown {...review} />}</Loaded>;
}
