import PeopleOutlined from '@mui/icons-material/PeopleOutlined';
import SearchOff from '@mui/icons-material/SearchOff';
import Button from '@mui/material/Button';
import { useEffect, useState, type ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { AddButton } from '@/components/ui/add-button';
import { useConfirm } from '@/components/ui/confirm';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useNavigate, useRoute, useRouteParam } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { useAction, useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { listDepartments } from '@/lib/contract/directory';
import { assignStaff, listStaff } from '@/lib/contract/staff';
import { organisationMessages } from '../messages';
import { CATALOGUE_CALLS, recordAddress, type MEMBERS_PATHS } from '../queries';
import { staffCard, useStaffColumns, type StaffRow } from '../staff/columns';
import { useSaved } from '../use-saved';

const AddMembersDialog = onDemand(
  async () => (await import('./add-members-dialog')).AddMembersDialog,
);

type Assigned = keyof typeof MEMBERS_PATHS;

function MemberList({ field, id, name }: { field: Assigned; id: string; name: string }): ReactNode {
  const t = useMessages(organisationMessages);
  const confirm = useConfirm();
  const navigate = useNavigate();
  const saved = useSaved();
  const mayAssign = useMayCall()(assignStaff);
  const [isAdding, setAdding] = useState(false);
  const list = useList(listStaff, {
    request: ({ page, limit, sort }) => ({
      page,
      limit,
      ...(sort && { sort: sort.key as 'id', order: sort.order }),
      [field === 'deptId' ? 'ownDeptId' : field]: id,
    }),
    filters: [{ kind: 'search', name: 'keyword', label: t.searchPeople }],
  });
  const title = t.membersOf(name);
  const { setTitle } = useRoute();
  useEffect(() => setTitle(title), [title, setTitle]);

  const takeOut = useAction(async (rows: StaffRow[]) => {
    if (!(await confirm({ title: t.takeOutTitle(rows.length, name), action: t.takeOut }))) return;
    await saved(api(assignStaff, { userIds: rows.map((row) => row.id), field, value: null }));
  });

  return (
    <>
      <ListPage<StaffRow>
        title={title}
        list={list}
        columns={useStaffColumns()}
        card={staffCard}
        onOpen={(row) => navigate(recordAddress(row.id))}
        empty={{ icon: <PeopleOutlined />, title: t.noMembers }}
        {...(mayAssign && {
          selectionActions: (rows) => (
            <Button onClick={() => takeOut.run(rows)}>{t.takeOut}</Button>
          ),
          actions: <AddButton onClick={() => setAdding(true)}>{t.addMembers}</AddButton>,
        })}
      />
      {isAdding && <AddMembersDialog field={field} value={id} onClose={() => setAdding(false)} />}
    </>
  );
}

/** Who has one department, post, rank or legal entity. */
function Members({ field }: { field: Assigned }): ReactNode {
  const t = useMessages(organisationMessages);
  const id = useRouteParam(field);
  const all = useCall(
    field === 'deptId' ? listDepartments : CATALOGUE_CALLS[field].options,
    {},
    { quiet: true },
  );
  return (
    <Loaded query={all}>
      {({ list }) => {
        const name = list.find((one) => one.id === id)?.name;
        return name ? (
          <MemberList field={field} id={id} name={name} />
        ) : (
          <EmptyState icon={<SearchOff />} title={t.missing} />
        );
      }}
    </Loaded>
  );
}

export const DepartmentMembers = (): ReactNode => <Members field="deptId" />;
export const PostMembers = (): ReactNode => <Members field="postId" />;
export const RankMembers = (): ReactNode => <Members field="rankId" />;
export const EntityMembers = (): ReactNode => <Members field="entityId" />;
