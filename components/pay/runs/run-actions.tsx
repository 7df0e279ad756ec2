import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import Button, { type ButtonProps } from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useRefreshApprovals } from '@/components/approvals/panel/public';
import { useConfirm } from '@/components/ui/confirm';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Progress } from '@/components/ui/progress';
import { useAction, useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { download } from '@/lib/client/download';
import { showMessage } from '@/lib/client/notices';
import { newRequestKey } from '@/lib/client/request-key';
import { withSign } from '@/lib/common/money';
import { cancelImport, getImportProgress } from '@/lib/contract/imports';
import {
  calculateRun,
  exportBankSheet,
  exportRegister,
  exportTaxSheet,
  publishRun,
  reopenRun,
  submitRun,
} from '@/lib/contract/pay-runs';
import { runMessages } from './messages';
import { useRefreshRuns, type Run } from './parts';

const PaidDialog = onDemand(async () => (await import('./dialogs')).PaidDialog);

const SHEETS = { register: exportRegister, taxSheet: exportTaxSheet, bankSheet: exportBankSheet };
const MAIN = { variant: 'contained', color: 'primary' } as const;
const POLL_MS = 300;

function ActionButton({
  work,
  ...button
}: ButtonProps & { work: () => Promise<unknown> }): ReactNode {
  const { run, isRunning } = useAction(work);
  return <Button {...button} loading={isRunning} onClick={() => run()} />;
}

function Calculating({ runKey }: { runKey: string }): ReactNode {
  const t = useMessages(runMessages);
  const { done = 0, total = 0 } =
    useCall(getImportProgress, { runKey }, { pollMs: POLL_MS, quiet: true }).data ?? {};
  const stop = useAction(() => api(cancelImport, { runKey }));
  return (
    <Dialog
      variant="prompt"
      width={420}
      title={t.calculating}
      onClose={() => stop.run()}
      actions={<Button onClick={() => stop.run()}>{t.stop}</Button>}
    >
      <Progress
        label={t.calculating}
        percent={total ? (done * 100) / total : 0}
        text={total ? `${done} / ${total}` : ''}
      />
    </Dialog>
  );
}

/** What the reader may do with a run now. The next step is the one that stands out. */
export function RunActions({ run }: { run: Run }): ReactNode {
  const { id, actions, totals, faults } = run;
  const [t, confirm] = [useMessages(runMessages), useConfirm()];
  const [refreshRuns, refreshApprovals] = [useRefreshRuns(), useRefreshApprovals()];
  const [runKey, setRunKey] = useState<string>();
  const [isPaying, setPaying] = useState(false);
  const refresh = (): Promise<unknown> => Promise.all([refreshRuns(), refreshApprovals()]);

  const calculate = async (): Promise<void> => {
    const key = newRequestKey();
    setRunKey(key);
    const result = await api(calculateRun, { id, runKey: key }).finally(() => setRunKey(undefined));
    await refreshRuns();
    showMessage('success', t.done(result.totals.people));
  };
  const submit = async (): Promise<void> => {
    const detail = t.submitDetail(totals?.people ?? 0, withSign(totals?.net ?? ''));
    if (!(await confirm({ title: t.submitTitle, detail, action: t.submit }))) return;
    await api(submitRun, { id }).finally(refresh);
    showMessage('success', t.submitted);
  };
  const publish = async (): Promise<void> => {
    if (await confirm({ title: t.publishTitle, detail: t.publishDetail, action: t.publish }))
      await api(publishRun, { id }).finally(refresh);
  };
  const isReady = actions.includes('submit') && faults === 0;

  return (
    <>
      {(['register', 'taxSheet', 'bankSheet'] as const)
        .filter((sheet) => actions.includes(sheet))
        .map((sheet) => (
          <ActionButton
            key={sheet}
            startIcon={<FileDownloadOutlined />}
            work={() => download(SHEETS[sheet], { id }, { fallbackName: `${t[sheet]}.xlsx` })}
          >
            {t[sheet]}
          </ActionButton>
        ))}
      {actions.includes('calculate') && (
        <ActionButton {...(!isReady && MAIN)} work={calculate}>
          {run.state === 'draft' ? t.calculate : t.recalculate}
        </ActionButton>
      )}
      {isReady && (
        <ActionButton {...MAIN} work={submit}>
          {t.submit}
        </ActionButton>
      )}
      {actions.includes('reopen') && (
        <ActionButton
          {...(run.isReturned && MAIN)}
          work={() => api(reopenRun, { id }).finally(refresh)}
        >
          {t.reopen}
        </ActionButton>
      )}
      {actions.includes('pay') && (
        <Button {...MAIN} onClick={() => setPaying(true)}>
          {t.pay}
        </Button>
      )}
      {actions.includes('publish') && (
        <ActionButton {...MAIN} work={publish}>
          {t.publish}
        </ActionButton>
      )}
      {runKey && <Calculating runKey={runKey} />}
      {isPaying && <PaidDialog run={run} onClose={() => setPaying(false)} />}
    </>
  );
}
