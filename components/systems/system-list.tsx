import Apps from '@mui/icons-material/Apps';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { CallGuard } from '@/components/ui/access';
import { useEditing, withActions } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { OnOffTag, useOnOffOptions } from '@/components/ui/on-off';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import {
  createSystemType,
  deleteSystem,
  listSystems,
  setSystemStatus,
} from '@/lib/contract/systems';
import { systemMessages } from './messages';
import { SYSTEM_CALLS, useSystemTypes, type System } from './queries';

const SystemDialog = onDemand(async () => (await import('./system-dialog')).SystemDialog);
const TypesDialog = onDemand(async () => (await import('./types-dialog')).TypesDialog);

export function SystemList(): ReactNode {
  const t = useMessages(systemMessages);
  const refresh = useRefresh();
  const [showsTypes, setShowsTypes] = useState(false);
  const types = useSystemTypes().map(({ id, typeName }) => ({ value: id, label: typeName }));
  const list = useList(listSystems, {
    filters: [
      { kind: 'search', name: 'sysName', label: t.search },
      { kind: 'select', name: 'typeId', label: t.type, options: types },
      { kind: 'select', name: 'status', label: t.status, options: useOnOffOptions() },
    ],
  });
  const editing = useEditing<System>({
    remove: deleteSystem,
    refresh: SYSTEM_CALLS,
    nameOf: (row) => row.sysName,
  });
  const toggle = useAction(async ({ id, status }: System) => {
    await api(setSystemStatus, { id, status: status === '0' ? '1' : '0' });
    await refresh(...SYSTEM_CALLS);
  });

  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        empty={{ icon: <Apps />, title: t.empty, detail: t.emptyDetail }}
        actions={
          <>
            <CallGuard call={createSystemType}>
              <Button onClick={() => setShowsTypes(true)}>{t.types}</Button>
            </CallGuard>
            {editing.addButton}
          </>
        }
        rowActions={
          editing.rowActions &&
          withActions(editing, 70, (row) => [
            { label: row.status === '0' ? t.turnOff : t.turnOn, run: () => toggle.run(row) },
          ])
        }
        columns={[
          { key: 'sysName', label: t.name, width: 130, grow: 1 },
          { key: 'typeName', label: t.type, width: 110 },
          { key: 'url', label: t.address, width: 200, grow: 2, muted: true },
          { key: 'remark', label: t.description, width: 140, grow: 2, muted: true },
          { key: 'status', label: t.status, width: 80, render: (row) => <OnOffTag {...row} /> },
        ]}
      />
      {editing.dialog && <SystemDialog {...editing.dialog} types={types} />}
      {showsTypes && <TypesDialog onClose={() => setShowsTypes(false)} />}
    </>
  );
}
