import { useState, type ReactNode } from 'react';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column } from '@/components/ui/list/types';
import { useMessages } from '@/components/ui/locale';
import { useCall } from '@/components/ui/use-call';
import { exportAuditEntries, listAuditActions, listAuditEntries } from '@/lib/contract/logs';
import { AuditDetail, type AuditEntry } from './audit-detail';
import { logMessages } from './messages';
import { Retention } from './retention';
import { useLogList } from './use-log-list';

/** One change in full; several by their fields. */
function summariseChanges({ changes }: AuditEntry): string {
  const [only, ...others] = changes;
  if (!only || others.length > 0) return changes.map(({ field }) => field).join(', ');
  return `${only.field}: ${only.before || '–'} → ${only.after || '–'}`;
}

function useAuditColumns(): Column<AuditEntry>[] {
  const t = useMessages(logMessages);
  return [
    { key: 'actionLabel', label: t.action, width: 190, grow: 1 },
    { key: 'target', label: t.target, width: 150, grow: 1.5 },
    {
      key: 'changes',
      label: t.changes,
      width: 150,
      grow: 2,
      muted: true,
      render: summariseChanges,
    },
    { key: 'userName', label: t.user, width: 130, render: (row) => row.userName || t.nobody },
    { key: 'address', label: t.address, width: 130, muted: true },
    { key: 'time', label: t.time, width: 170, sortable: true, muted: true },
  ];
}

export function AuditLog(): ReactNode {
  const t = useMessages(logMessages);
  const [opened, setOpened] = useState<AuditEntry>();
  const actions = useCall(listAuditActions, {}).data?.list ?? [];
  const list = useLogList(listAuditEntries, t.search, [
    { kind: 'select', name: 'action', label: t.action, options: actions },
  ]);

  return (
    <>
      <ListPage
        title={t.audit}
        summary={<Retention log="audit" />}
        list={list}
        columns={useAuditColumns()}
        exportCall={exportAuditEntries}
        onOpen={setOpened}
      />
      {opened && <AuditDetail entry={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
