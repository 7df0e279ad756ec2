import KeyOutlined from '@mui/icons-material/KeyOutlined';
import type { ReactNode } from 'react';
import { RequestSheet } from '@/components/approvals/public';
import { useConfirm } from '@/components/ui/confirm';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { useNavigate, useRoute } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import type { Tone } from '@/components/ui/theme';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import {
  GRANT_STATES,
  listGrants,
  revokeGrant,
  type GrantState,
} from '@/lib/contract/access-requests';
import { accessMessages } from './messages';

const TONES: Partial<Record<GrantState, Tone>> = { pending: 'primary', granted: 'success' };

export function GrantList(): ReactNode {
  const t = useMessages(accessMessages);
  const { params, query } = useRoute();
  const [navigate, confirm, refresh] = [useNavigate(), useConfirm(), useRefresh()];
  const list = useList(listGrants, {
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      {
        kind: 'select',
        name: 'state',
        label: t.state,
        options: GRANT_STATES.map((value) => ({ value, label: t[value] })),
      },
    ],
  });
  const revoke = useAction(
    async ({ id, name, userName }: { id: string; name: string; userName: string }) => {
      if (
        !(await confirm({ title: t.revokeTitle(name, userName), action: t.revoke, danger: true }))
      )
        return;
      await api(revokeGrant, { id });
      showMessage('success', t.revokedNotice);
      await refresh(listGrants);
    },
  );
  const close = (): void => {
    navigate(`/approve/access?${query}`);
    void refresh(listGrants);
  };
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        empty={{ icon: <KeyOutlined />, title: t.none }}
        onOpen={({ id }) => navigate(`/rbacAudit/${id}?${query}`)}
        rowActions={{
          width: 90,
          of: (row) =>
            row.state === 'granted'
              ? [{ label: t.revoke, danger: true, run: () => revoke.run(row) }]
              : [],
        }}
        columns={[
          { key: 'name', label: t.name, width: 150 },
          { key: 'kind', label: t.kind, width: 90, muted: true, render: ({ kind }) => t[kind] },
          { key: 'userName', label: t.person, width: 110 },
          { key: 'reason', label: t.reason, width: 180, grow: 1, muted: true },
          { key: 'lastDay', label: t.lastDay, width: 120 },
          {
            key: 'state',
            label: t.state,
            width: 110,
            render: ({ state }) => <Tag tone={TONES[state]}>{t[state]}</Tag>,
          },
        ]}
      />
      {params.detailedId && (
        <RequestSheet key={params.detailedId} id={params.detailedId} onClose={close} />
      )}
    </>
  );
}
