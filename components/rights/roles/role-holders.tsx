import PeopleOutlined from '@mui/icons-material/PeopleOutlined';
import Button from '@mui/material/Button';
import { useEffect, useState, type ReactNode } from 'react';
import { AddButton } from '@/components/ui/add-button';
import { useConfirm } from '@/components/ui/confirm';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useRoute, useRouteParam } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { useAction, useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import { getRole, listRoleHolders, takeRole, type roleHolder } from '@/lib/contract/roles';
import { Scope } from '../scope';
import { useSaved } from '../use-saved';
import { roleMessages } from './messages';
import type { Role } from './role-dialog';

const AddHoldersDialog = onDemand(
  async () => (await import('./add-holders-dialog')).AddHoldersDialog,
);

type Holder = Read<typeof roleHolder>;

function HolderList({ role }: { role: Role }): ReactNode {
  const t = useMessages(roleMessages);
  const confirm = useConfirm();
  const saved = useSaved();
  const [isAdding, setAdding] = useState(false);
  const list = useList(listRoleHolders, {
    request: ({ page, limit }) => ({ page, limit, roleId: role.id }),
    filters: [{ kind: 'search', name: 'keyword', label: t.searchPeople }],
  });
  const title = t.holdersOf(role.label);
  const { setTitle } = useRoute();
  useEffect(() => setTitle(title), [title, setTitle]);

  const take = useAction(async (people: Holder[]) => {
    const question = { title: t.takeTitle(people.length, role.label), action: t.take };
    if (!(await confirm({ ...question, danger: true }))) return;
    await saved(api(takeRole, { roleId: role.id, userIds: people.map(({ id }) => id) }));
  });

  return (
    <>
      <ListPage<Holder>
        title={title}
        summary={
          <>
            <Scope of={role} /> {!role.enabled && <Tag>{t.disabled}</Tag>}
          </>
        }
        list={list}
        columns={[
          { key: 'name', label: t.personName, width: 120, grow: 1 },
          { key: 'loginName', label: t.loginName, width: 120, grow: 1, muted: true },
          { key: 'deptName', label: t.department, width: 120, grow: 1 },
          {
            key: 'isActive',
            label: t.status,
            width: 100,
            render: ({ isActive }) =>
              isActive ? <Tag tone="success">{t.enabled}</Tag> : <Tag>{t.disabled}</Tag>,
          },
        ]}
        empty={{ icon: <PeopleOutlined />, title: t.noHolders }}
        {...(role.actions.includes('assign') && {
          rowActions: {
            width: 100,
            of: (person) =>
              person.removable ? [{ label: t.take, run: () => take.run([person]) }] : [],
          },
          selectionActions: (people) => {
            const removable = people.filter((person) => person.removable);
            return (
              <Button disabled={removable.length === 0} onClick={() => take.run(removable)}>
                {t.take}
              </Button>
            );
          },
          actions: <AddButton onClick={() => setAdding(true)}>{t.addHolders}</AddButton>,
        })}
      />
      {isAdding && <AddHoldersDialog roleId={role.id} onClose={() => setAdding(false)} />}
    </>
  );
}

export function RoleHolders(): ReactNode {
  const role = useCall(getRole, { id: useRouteParam('roleId') }, { quiet: true });
  return <Loaded query={role}>{(found) => <HolderList role={found} />}</Loaded>;
}
