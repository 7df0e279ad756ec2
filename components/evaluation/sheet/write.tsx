import LockOutlined from '@mui/icons-material/LockOutlined';
import Alert from '@mui/material/Alert';
import Button from '@mui/material/Button';
import { useEffect, type ReactNode } from 'react';
import { useFormState } from 'react-hook-form';
import { ObjectivesOf } from '@/components/okr/public';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { Page } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { useRoute, useRouteParam } from '@/components/ui/route';
import { Inline, Stack } from '@/components/ui/stack';
import { EmptyState, Loaded } from '@/components/ui/states';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { useAction, useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { getSheets, saveSummary } from '@/lib/contract/evaluation';
import { MY_EVALUATION_PATH } from '@/lib/contract/evaluation-words';
import { evaluationMessages } from '../messages';
import { useRefreshEvaluation, type Sheet } from '../parts';
import { MarksFields, typedMarks } from './marks-fields';

function Writing({ sheets, first }: { sheets: Sheet[]; first: Sheet }): ReactNode {
  const [t, ui, { close, setTitle }, refresh] = [
    useMessages(evaluationMessages),
    useMessages(uiMessages),
    useRoute(),
    useRefreshEvaluation(),
  ];
  const { summary, outlook } = sheets.find((one) => one.summary) ?? first;
  const form = useCallForm({
    schema: saveSummary.request,
    defaultValues: {
      summary,
      outlook,
      sheets: sheets.map((one) => ({
        id: one.id,
        version: Number(one.version),
        marks: typedMarks(one),
      })),
    },
    async onSubmit(values) {
      await api(saveSummary, values, { quiet: true });
      showMessage('success', t.handedIn);
      close(MY_EVALUATION_PATH);
      await refresh();
    },
  });
  useUnsavedWork(useFormState({ control: form.control }).isDirty);
  useEffect(() => setTitle(t.summary), [t, setTitle]);
  const saveDraft = useAction(async () => {
    const values = form.getValues();
    try {
      await api(saveSummary, { ...values, isDraft: true }, { quiet: true });
    } catch (error) {
      return form.showFailure(error);
    }
    form.reset({
      ...values,
      sheets: values.sheets.map((one) => ({ ...one, version: one.version + 1 })),
    });
    showMessage('success', ui.saved);
  });

  return (
    <Page
      title={sheets.map(({ planName }) => planName).join(' · ')}
      lead={`${first.firstDay} – ${first.lastDay} · ${t.dueBy(first.summaryDue)}`}
      width={840}
    >
      <Stack>
        {sheets.map(
          ({ id, returnNote }) =>
            returnNote && (
              <Alert key={id} severity="warning">
                {t.returned(returnNote)}
              </Alert>
            ),
        )}
        <ObjectivesOf
          title={t.objectives}
          ownerId={first.userId}
          firstDay={first.firstDay}
          lastDay={first.lastDay}
        />
        <Form form={form} submitOnEnter={false}>
          <TextField
            name="summary"
            label={t.summary}
            hint={t.summaryHint}
            required
            multiline
            minRows={8}
          />
          <TextField name="outlook" label={t.outlook} multiline minRows={3} />
          {sheets.map(
            (sheet, at) =>
              sheet.hasSelfScore && (
                <Panel
                  key={sheet.id}
                  title={sheets.length > 1 ? `${t.selfScore} · ${sheet.planName}` : t.selfScore}
                >
                  <MarksFields name={`sheets.${at}.marks`} sheet={sheet} />
                </Panel>
              ),
          )}
          <Inline>
            <SubmitButton>{t.handIn}</SubmitButton>
            {sheets.every(({ state }) => state !== 'submitted') && (
              <Button loading={saveDraft.isRunning} onClick={() => saveDraft.run()}>
                {t.saveDraft}
              </Button>
            )}
          </Inline>
        </Form>
      </Stack>
    </Page>
  );
}

export function WriteSummary(): ReactNode {
  const t = useMessages(evaluationMessages);
  const query = useCall(
    getSheets,
    { planIds: useRouteParam('planIds') },
    { quiet: true, once: true },
  );
  return (
    <Loaded query={query}>
      {({ list }) => {
        const sheets = list.filter(({ actions }) => actions.includes('write'));
        return sheets[0] ? (
          <Writing sheets={sheets} first={sheets[0]} />
        ) : (
          <EmptyState icon={<LockOutlined />} title={t.locked} detail={t.lockedDetail} />
        );
      }}
    </Loaded>
  );
}
