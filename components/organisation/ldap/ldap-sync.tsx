import AccountTreeOutlined from '@mui/icons-material/AccountTreeOutlined';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { CallGuard } from '@/components/ui/access';
import { Facts } from '@/components/ui/facts';
import { ReportTable, Wrapped } from '@/components/ui/import/import-report';
import { importMessages } from '@/components/ui/import/messages';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Page } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { EmptyState, Loaded } from '@/components/ui/states';
import { useAction, useCall, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { messageOf } from '@/lib/client/call-error';
import type { ReplyOf } from '@/lib/contract/call';
import { getLdapSettings, saveLdapSettings, syncUsers } from '@/lib/contract/ldap';
import { staffSheetMessages } from '../import/messages';
import { PlannedAction } from '../import/planned-action';
import { useStaffLabels } from '../labels';
import { ORGANISATION_CALLS } from '../queries';
import { ldapMessages } from './messages';

const SettingsDialog = onDemand(async () => (await import('./settings-dialog')).SettingsDialog);

type Outcome = ReplyOf<typeof syncUsers> & { isSaved: boolean };

function SyncReport({ outcome, action }: { outcome: Outcome; action: ReactNode }): ReactNode {
  const { added, changed, unchanged, enabled, disabled, isSaved, notes, warnings, rows } = outcome;
  const t = useMessages(ldapMessages);
  const words = useMessages(importMessages);
  const sheet = useMessages(staffSheetMessages);
  const labels = useStaffLabels();
  const counts = [
    words.toAdd(added),
    words.toChange(changed),
    t.enabled(enabled),
    t.disabled(disabled),
    words.unchanged(unchanged),
  ];
  return (
    <>
      <Alert severity={isSaved ? 'success' : 'info'}>
        {isSaved ? t.synced : t.ready} <strong>{counts.join(' · ')}</strong>
        {notes.map((note) => (
          <Wrapped key={note}>{note}</Wrapped>
        ))}
      </Alert>
      <ReportTable
        title={words.warnings}
        rows={warnings}
        columns={[{ label: words.message, render: (warning) => <Wrapped>{warning}</Wrapped> }]}
      />
      <ReportTable
        title={t.changes}
        rows={rows}
        total={added + changed + enabled + disabled}
        columns={[
          { label: sheet.action, render: (row) => <PlannedAction {...row} /> },
          { label: labels.loginName, render: (row) => row.loginName },
          { label: labels.name, render: (row) => row.name },
          { label: labels.deptId, render: (row) => row.deptName },
          { label: labels.email, render: (row) => row.email },
        ]}
      />
      {!isSaved && <Box sx={{ alignSelf: 'end' }}>{action}</Box>}
    </>
  );
}

export function LdapSync(): ReactNode {
  const t = useMessages(ldapMessages);
  const refresh = useRefresh();
  const query = useCall(getLdapSettings, {});
  const [isEditing, setEditing] = useState(false);
  const [{ outcome, failure }, setResult] = useState<{ outcome?: Outcome; failure?: string }>({});
  const sync = useAction(async (previewKey?: string) => {
    await api(syncUsers, { dryRun: !previewKey, previewKey }, { quiet: true }).then(
      (reply) => setResult({ outcome: { ...reply, isSaved: Boolean(previewKey) } }),
      (error: unknown) => setResult({ failure: messageOf(error) }),
    );
    if (previewKey) await refresh(getLdapSettings, ...ORGANISATION_CALLS);
  });
  const edit = (label: string): ReactNode => (
    <CallGuard call={saveLdapSettings}>
      <Button onClick={() => setEditing(true)}>{label}</Button>
    </CallGuard>
  );
  const syncButton = (label: string, previewKey?: string): ReactNode => (
    <Button
      variant="contained"
      color="primary"
      loading={sync.isRunning}
      onClick={() => sync.run(previewKey)}
    >
      {label}
    </Button>
  );

  return (
    <Page
      title={t.title}
      lead={t.lead}
      width={960}
      actions={query.data?.settings && syncButton(t.preview)}
    >
      <Loaded query={query}>
        {({ settings, lastSyncTime }) => (
          <Box sx={{ display: 'flex', flexDirection: 'column', gap: 2 }}>
            {settings ? (
              <Panel title={t.directory} actions={edit(t.settings)}>
                <Facts
                  items={[
                    [t.url, settings.url],
                    [t.baseDn, settings.baseDn],
                    [t.lastSync, lastSyncTime ?? t.never],
                  ]}
                />
              </Panel>
            ) : (
              <EmptyState
                icon={<AccountTreeOutlined />}
                title={t.notSetUp}
                detail={t.notSetUpDetail}
                action={edit(t.setUp)}
              />
            )}
            {failure && <Alert severity="error">{failure}</Alert>}
            {outcome && (
              <SyncReport outcome={outcome} action={syncButton(t.apply, outcome.previewKey)} />
            )}
            {isEditing && (
              <SettingsDialog
                settings={settings}
                onClose={() => setEditing(false)}
                onSaved={async () => {
                  await refresh(getLdapSettings);
                  setResult({});
                  setEditing(false);
                }}
              />
            )}
          </Box>
        )}
      </Loaded>
    </Page>
  );
}
