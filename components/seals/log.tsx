import ApprovalOutlined from '@mui/icons-material/ApprovalOutlined';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useMayCall, useUser } from '@/components/ui/access';
import { AddButton } from '@/components/ui/add-button';
import { ListPage } from '@/components/ui/list/list-page';
import { ListTabs } from '@/components/ui/list/list-tabs';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useLinkTo, useNavigate, useRoute } from '@/components/ui/route';
import { Time } from '@/components/ui/time';
import { useCall } from '@/components/ui/use-call';
import { createSeal, listSeals, MOST_SEALS } from '@/lib/contract/seal-register';
import { USE_NAMES, USE_STATE_NAMES } from '@/lib/contract/seal-words';
import {
  exportUses,
  listUses,
  pathOfUse,
  SEAL_FORM_PATH,
  USE_STATES,
  USE_VIEWS,
} from '@/lib/contract/seals';
import { sealMessages } from './messages';
import { POLL_MS, StateTag } from './parts';

const CheckDialog = onDemand(async () => (await import('./check-dialog')).CheckDialog);

export function Log(): ReactNode {
  const [t, { locale }, user, mayCall] = [
    useMessages(sealMessages),
    useLocale(),
    useUser(),
    useMayCall(),
  ];
  const [{ query, setQuery }, navigate, linkTo] = [useRoute(), useNavigate(), useLinkTo()];
  const [isChecking, setChecking] = useState(false);
  const seals = useCall(listSeals, { limit: MOST_SEALS }, { withPage: true }).data?.list ?? [];
  const isKeeper = seals.some(({ keepers }) => keepers.some(({ id }) => id === user.id));
  const offered = { mine: true, waiting: isKeeper, log: isKeeper || mayCall(createSeal) };
  const views = USE_VIEWS.filter((one) => offered[one]);
  const view = views.find((one) => one === query.get('view')) ?? (isKeeper ? 'waiting' : 'mine');
  const list = useList(listUses, {
    pollMs: POLL_MS,
    request: ({ page, limit }) => ({ view, page, limit }),
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      {
        kind: 'select',
        name: 'sealId',
        label: t.seal,
        options: seals.map(({ id, name }) => ({ value: id, label: name })),
      },
      {
        kind: 'select',
        name: 'state',
        label: t.state,
        options: USE_STATES.map((value) => ({ value, label: USE_STATE_NAMES[value][locale] })),
      },
      { kind: 'period', label: t.period, more: true },
    ],
  });

  const actions = (
    <>
      <Button onClick={() => setChecking(true)}>{t.check}</Button>
      <AddButton {...linkTo(SEAL_FORM_PATH)}>{t.apply}</AddButton>
    </>
  );
  const banner = views.length > 1 && (
    <ListTabs
      value={view}
      views={views.map((value) => ({ value, label: t[value] }))}
      onChange={(next) => setQuery({ view: next, page: undefined, state: undefined })}
    />
  );
  return (
    <>
      <ListPage
        title={t.seals}
        list={list}
        actions={actions}
        banner={banner}
        exportCall={view === 'log' ? exportUses : undefined}
        empty={{ icon: <ApprovalOutlined />, title: view === 'waiting' ? t.noneWaiting : t.none }}
        onOpen={({ id, areaPath }) => navigate(areaPath || pathOfUse(id))}
        columns={[
          { key: 'title', label: t.what, width: 170, grow: 1 },
          { key: 'sealName', label: t.seal, width: 160 },
          { key: 'type', label: t.type, width: 95, render: ({ type }) => USE_NAMES[type][locale] },
          { key: 'counterparty', label: t.counterparty, width: 130, grow: 1, muted: true },
          { key: 'userName', label: t.applicant, width: 95 },
          { key: 'state', label: t.state, width: 135, render: (row) => <StateTag {...row} /> },
          {
            key: 'createDate',
            label: t.period,
            width: 110,
            muted: true,
            render: (row) => <Time value={row.createDate} />,
          },
          { key: 'keeperName', label: t.doneBy, width: 95, optional: true },
          { key: 'number', label: t.number, width: 105, muted: true, optional: true },
        ]}
      />
      {isChecking && <CheckDialog onClose={() => setChecking(false)} />}
    </>
  );
}
