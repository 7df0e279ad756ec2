import Alert from '@mui/material/Alert';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useConfirmDiscard } from '@/components/ui/confirm';
import { Form, FormRow, SubmitButton } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { Page } from '@/components/ui/page';
import { useRouteParam } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { useAction, useCall, useRefresh } from '@/components/ui/use-call';
import { ViewTabs } from '@/components/ui/view-tabs';
import { api } from '@/lib/client/api';
import { download } from '@/lib/client/download';
import { notify, showMessage } from '@/lib/client/notices';
import type { ReplyOf } from '@/lib/contract/call';
import {
  downloadCode,
  generatorForm,
  getGenerator,
  listGenerators,
  previewCode,
  syncGenerator,
  updateGenerator,
} from '@/lib/contract/codegen';
import { CodePreview } from './code-preview';
import { ColumnTable } from './column-table';
import { codegenMessages } from './messages';

function Generator({ generator }: { generator: ReplyOf<typeof getGenerator> }): ReactNode {
  const { id, version, tableName, feature, titleZh, titleEn, columns } = generator;
  const t = useMessages(codegenMessages);
  const ui = useMessages(uiMessages);
  const confirmDiscard = useConfirmDiscard();
  const refresh = useRefresh();
  const reload = (): Promise<void> => refresh(getGenerator, previewCode, listGenerators);
  const [view, setView] = useState('settings');
  const form = useCallForm({
    schema: generatorForm,
    defaultValues: { feature, titleZh, titleEn, columns },
    async onSubmit(values) {
      await api(updateGenerator, { ...values, id, version }, { quiet: true });
      showMessage('success', ui.saved);
      await reload();
    },
  });
  const { isDirty } = form.formState;
  useUnsavedWork(isDirty);

  const sync = useAction(async () => {
    if (isDirty && !(await confirmDiscard())) return;
    const { added, dropped } = await api(syncGenerator, { id });
    notify('success', t.synced(added.join(', '), dropped.join(', ')));
    await reload();
  });
  const save = useAction(() => download(downloadCode, { id }, { fallbackName: `${feature}.zip` }));
  const leftOut = columns.filter(({ kind }) => kind === 'other').map(({ name }) => name);

  return (
    <Page
      width={1100}
      title={tableName}
      actions={
        <>
          <Button loading={sync.isRunning} onClick={() => sync.run()}>
            {t.sync}
          </Button>
          <Button loading={save.isRunning} disabled={isDirty} onClick={() => save.run()}>
            {t.download}
          </Button>
        </>
      }
    >
      <ViewTabs
        value={view}
        views={(['settings', 'code'] as const).map((value) => ({ value, label: t[value] }))}
        onChange={setView}
      />
      {view === 'code' && isDirty && (
        <Alert severity="warning" sx={{ mb: 2 }}>
          {t.saveFirst}
        </Alert>
      )}
      {view === 'code' ? (
        <CodePreview id={id} />
      ) : (
        <Form form={form}>
          <FormRow columns="1fr 1fr 1fr">
            <TextField name="feature" label={t.feature} hint={t.featureHint} required />
            <TextField name="titleZh" label={t.titleZh} required />
            <TextField name="titleEn" label={t.titleEn} required />
          </FormRow>
          <ColumnTable
            value={form.watch('columns')}
            onChange={(changed) => form.setValue('columns', changed, { shouldDirty: true })}
          />
          {leftOut.length > 0 && (
            <Typography color="textSecondary">{t.leftOut(leftOut.join(', '))}</Typography>
          )}
          <SubmitButton sx={{ alignSelf: 'start' }}>{ui.save}</SubmitButton>
        </Form>
      )}
    </Page>
  );
}

export function GeneratorScreen(): ReactNode {
  const id = useRouteParam('tableId');
  return (
    <Loaded query={useCall(getGenerator, { id }, { quiet: true, once: true })}>
      {(generator) => <Generator key={generator.version} generator={generator} />}
    </Loaded>
  );
}
