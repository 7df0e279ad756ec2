import PeopleOutlined from '@mui/icons-material/PeopleOutlined';
import { useEffect, useState, type ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { AddButton } from '@/components/ui/add-button';
import { useConfirm } from '@/components/ui/confirm';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useNavigate, useRoute, useRouteParam } from '@/components/ui/route';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { ReplyOf } from '@/lib/contract/call';
import { assignScheme, listSchemeUsers, unassignScheme } from '@/lib/contract/pay-schemes';
import { payFilePath } from '@/lib/contract/pay-words';
import { useRefreshFiles } from '../people/parts';
import { schemeMessages } from './messages';

const AssignDialog = onDemand(async () => (await import('./assign-dialog')).AssignDialog);

export function Members(): ReactNode {
  const [t, { setTitle }, schemeId] = [
    useMessages(schemeMessages),
    useRoute(),
    useRouteParam('schemeId'),
  ];
  const [navigate, confirm, refresh] = [useNavigate(), useConfirm(), useRefreshFiles()];
  const mayAssign = useMayCall()(assignScheme);
  const [isAssigning, setAssigning] = useState(false);
  const list = useList(listSchemeUsers, {
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      {
        kind: 'select',
        name: 'view',
        label: t.view,
        anyLabel: t.present,
        options: [{ value: 'past', label: t.past }],
      },
    ],
    request: ({ page, limit }) => ({ schemeId, page, limit }),
  });
  const name = (list.result.data as ReplyOf<typeof listSchemeUsers> | undefined)?.schemeName;
  const title = name ? t.membersOf(name) : t.members;
  useEffect(() => setTitle(title), [title, setTitle]);
  const unassign = useAction(async (row: { id: string; name: string }) => {
    const question = {
      title: t.unassignTitle(row.name),
      detail: t.unassignDetail,
      action: t.unassign,
      danger: true,
    };
    if (await confirm(question)) await api(unassignScheme, { id: row.id }).finally(refresh);
  });
  return (
    <>
      <ListPage
        title={title}
        list={list}
        onOpen={({ userId }) => navigate(payFilePath(userId))}
        empty={{ icon: <PeopleOutlined />, title: t.nobody }}
        actions={
          mayAssign && name && <AddButton onClick={() => setAssigning(true)}>{t.assign}</AddButton>
        }
        rowActions={
          mayAssign
            ? {
                width: 110,
                of: (row) => [{ label: t.unassign, danger: true, run: () => unassign.run(row) }],
              }
            : undefined
        }
        columns={[
          { key: 'name', label: t.personName, width: 160 },
          { key: 'staffNo', label: t.staffNo, width: 130, muted: true },
          { key: 'deptName', label: t.departments, width: 160, grow: 1 },
          { key: 'fromDate', label: t.fromDate, width: 130 },
          { key: 'lastDay', label: t.lastDay, width: 130 },
        ]}
      />
      {isAssigning && name && (
        <AssignDialog
          title={t.assign}
          schemes={[{ id: schemeId, name }]}
          onClose={() => setAssigning(false)}
        />
      )}
    </>
  );
}
