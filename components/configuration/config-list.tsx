import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { Dialog } from '@/components/ui/dialog';
import { useEditing, withActions } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Tag } from '@/components/ui/tag';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import {
  deleteConfig,
  listConfigs,
  readConfigValue,
  refreshConfigCache,
  revealConfigValue,
} from '@/lib/contract/configuration';
import { getSetUp } from '@/lib/contract/set-up';
import type { Config } from './config-dialog';
import { configMessages } from './messages';

const ConfigDialog = onDemand(async () => (await import('./config-dialog')).ConfigDialog);

const AFFECTED = [listConfigs, readConfigValue, getSetUp];

export function ConfigList(): ReactNode {
  const t = useMessages(configMessages);
  const mayCall = useMayCall();
  const refresh = useRefresh();
  const [revealed, setRevealed] = useState<Config>();
  const list = useList(listConfigs, {
    filters: [
      { kind: 'search', name: 'configName', label: t.search },
      { kind: 'text', name: 'configKey', label: t.key },
    ],
  });
  const editing = useEditing<Config>({
    remove: deleteConfig,
    refresh: AFFECTED,
    nameOf: (row) => row.configName,
    isRemovable: (row) => row.configType !== 'Y',
  });
  const reveal = useAction(async (row: Config) =>
    setRevealed({ ...row, configValue: await api(revealConfigValue, { key: row.configKey }) }),
  );
  const refreshCache = useAction(async () => {
    await api(refreshConfigCache, {});
    showMessage('success', t.refreshed);
    await refresh(...AFFECTED);
  });

  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        actions={
          <>
            {mayCall(refreshConfigCache) && (
              <Button loading={refreshCache.isRunning} onClick={() => refreshCache.run()}>
                {t.refreshCache}
              </Button>
            )}
            {editing.addButton}
          </>
        }
        rowActions={withActions(editing, 60, (row) =>
          row.isEncrypted && mayCall(revealConfigValue)
            ? [{ label: t.reveal, run: () => reveal.run(row) }]
            : [],
        )}
        columns={[
          {
            key: 'configName',
            label: t.name,
            width: 220,
            grow: 1,
            render: (row) => (
              <>
                {row.configName} {row.configType === 'Y' && <Tag>{t.builtIn}</Tag>}
              </>
            ),
          },
          { key: 'configKey', label: t.key, width: 160, grow: 1, muted: true },
          { key: 'configValue', label: t.value, width: 160, grow: 2 },
          { key: 'remark', label: t.remark, width: 120, grow: 1, muted: true },
        ]}
      />
      {editing.dialog && <ConfigDialog {...editing.dialog} />}
      {revealed && (
        <Dialog title={revealed.configName} onClose={() => setRevealed(undefined)}>
          <code style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere', userSelect: 'all' }}>
            {revealed.configValue}
          </code>
        </Dialog>
      )}
    </>
  );
}
