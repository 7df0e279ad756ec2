import SwapHorizOutlined from '@mui/icons-material/SwapHorizOutlined';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { AddButton } from '@/components/ui/add-button';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { useLinkTo, useNavigate } from '@/components/ui/route';
import { Time } from '@/components/ui/time';
import {
  CHANGE_STATES,
  CHANGE_TYPES,
  jobChangePath,
  LEAVING_PATH,
  listJobChanges,
  STATE_NAMES,
  TRANSFER_PATH,
  TYPE_NAMES,
} from '@/lib/contract/job-changes';
import { recordLeaving } from '@/lib/contract/staff';
import { changeMessages } from './messages';
import { lineText, StateTag } from './parts';

export function ChangeList(): ReactNode {
  const [t, { locale }] = [useMessages(changeMessages), useLocale()];
  const [linkTo, navigate, mayCall] = [useLinkTo(), useNavigate(), useMayCall()];
  const list = useList(listJobChanges, {
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      {
        kind: 'select',
        name: 'type',
        label: t.type,
        options: CHANGE_TYPES.map((value) => ({ value, label: TYPE_NAMES[value][locale] })),
      },
      {
        kind: 'select',
        name: 'state',
        label: t.state,
        options: CHANGE_STATES.map((value) => ({ value, label: STATE_NAMES[value][locale] })),
      },
    ],
  });
  return (
    <ListPage
      title={t.changes}
      list={list}
      empty={{ icon: <SwapHorizOutlined />, title: t.none }}
      onOpen={({ id }) => navigate(jobChangePath(id))}
      actions={
        <>
          {mayCall(recordLeaving) && <Button {...linkTo(LEAVING_PATH)}>{t.askLeaving}</Button>}
          <AddButton {...linkTo(TRANSFER_PATH)}>{t.askTransfer}</AddButton>
        </>
      }
      columns={[
        { key: 'userName', label: t.person, width: 100 },
        { key: 'type', label: t.type, width: 100, render: ({ type }) => TYPE_NAMES[type][locale] },
        {
          key: 'lines',
          label: t.change,
          width: 200,
          grow: 1,
          render: ({ lines }) => lines.map(lineText).join(' · '),
        },
        { key: 'day', label: t.date, width: 110 },
        {
          key: 'state',
          label: t.state,
          width: 130,
          render: ({ state }) => <StateTag state={state} />,
        },
        { key: 'askerName', label: t.asker, width: 100, muted: true },
        {
          key: 'createDate',
          label: t.asked,
          width: 110,
          muted: true,
          render: ({ createDate }) => <Time value={createDate} />,
        },
      ]}
    />
  );
}
