import { useState, type ReactNode } from 'react';
import { CallGuard } from '@/components/ui/access';
import { AddButton } from '@/components/ui/add-button';
import { useConfirm } from '@/components/ui/confirm';
import { ListPage } from '@/components/ui/list/list-page';
import type { Column, RowAction } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { onDemand } from '@/components/ui/on-demand';
import { useNavigate } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { createRole, deleteRole, listRoles, setRoleStatus } from '@/lib/contract/roles';
import { useScopeText } from '../scope';
import { useSaved } from '../use-saved';
import { roleMessages } from './messages';
import type { Role, RoleDialogProps } from './role-dialog';

const RoleDialog = onDemand(async () => (await import('./role-dialog')).RoleDialog);

function useRoleColumns(): Column<Role>[] {
  const t = useMessages(roleMessages);
  return [
    {
      key: 'label',
      label: t.name,
      width: 170,
      grow: 1,
      render: ({ label, isBuiltIn }) => (
        <>
          {label} {isBuiltIn && <Tag>{t.builtIn}</Tag>}
        </>
      ),
    },
    { key: 'dataScope', label: t.scope, width: 170, grow: 1.2, render: useScopeText() },
    { key: 'remark', label: t.remark, width: 120, grow: 1.2, muted: true },
    { key: 'userCount', label: t.people, width: 75 },
    {
      key: 'enabled',
      label: t.status,
      width: 90,
      render: ({ enabled }) =>
        enabled ? <Tag tone="success">{t.enabled}</Tag> : <Tag>{t.disabled}</Tag>,
    },
  ];
}

export function RoleList(): ReactNode {
  const t = useMessages(roleMessages);
  const ui = useMessages(uiMessages);
  const confirm = useConfirm();
  const navigate = useNavigate();
  const saved = useSaved();
  const [editing, setEditing] = useState<Omit<RoleDialogProps, 'onClose'>>();
  const list = useList(listRoles, {
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
  });

  const toggle = useAction(async ({ id, label, enabled }: Role) => {
    const question = { title: t.disableTitle(label), detail: t.disableDetail, action: t.disable };
    if (enabled && !(await confirm({ ...question, danger: true }))) return;
    await saved(api(setRoleStatus, { id, enabled: !enabled }));
  });
  const remove = useAction(async ({ id, label }: Role) => {
    if (!(await confirm({ title: t.removeTitle(label), action: t.remove, danger: true }))) return;
    await saved(api(deleteRole, { id }), t.removed);
  });

  const actionsOf = (role: Role): RowAction[] => {
    const offered: [Role['actions'][number], RowAction][] = [
      ['edit', { label: ui.edit, run: () => setEditing({ role }) }],
      ['copy', { label: t.copy, run: () => setEditing({ role, isCopy: true }) }],
      ['setStatus', { label: role.enabled ? t.disable : t.enable, run: () => toggle.run(role) }],
      ['delete', { label: t.remove, run: () => remove.run(role), danger: true }],
    ];
    return [
      { label: t.holders, run: () => navigate(`/system/role-auth/user/${role.id}`) },
      ...offered.filter(([name]) => role.actions.includes(name)).map(([, action]) => action),
    ];
  };

  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        columns={useRoleColumns()}
        rowActions={{ width: 300, of: actionsOf }}
        actions={
          <CallGuard call={createRole}>
            <AddButton onClick={() => setEditing({})}>{t.add}</AddButton>
          </CallGuard>
        }
      />
      {editing && <RoleDialog {...editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}
