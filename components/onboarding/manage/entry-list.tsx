import PersonAddAltOutlined from '@mui/icons-material/PersonAddAltOutlined';
import { useState, type ReactNode } from 'react';
import { AddButton } from '@/components/ui/add-button';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useNavigate } from '@/components/ui/route';
import { Time } from '@/components/ui/time';
import { ENTRY_STATE_NAMES, ENTRY_STATES } from '@/lib/contract/entry-states';
import { listEntries, pathOfEntry } from '@/lib/contract/onboarding';
import { STAFF_LABELS } from '@/lib/contract/staff-fields';
import { entryMessages } from './messages';
import { POLL_MS, StateTag } from './parts';

const InviteDialog = onDemand(async () => (await import('./terms-dialogs')).InviteDialog);

export function EntryList(): ReactNode {
  const [t, { locale }, navigate] = [useMessages(entryMessages), useLocale(), useNavigate()];
  const [isInviting, setInviting] = useState(false);
  const states = ENTRY_STATES.map((value) => ({ value, label: ENTRY_STATE_NAMES[value][locale] }));
  const list = useList(listEntries, {
    pollMs: POLL_MS,
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      {
        kind: 'select',
        name: 'state',
        label: t.state,
        anyLabel: t.underWay,
        options: [...states, { value: 'all', label: t.all }],
      },
    ],
  });
  return (
    <>
      <ListPage
        title={t.entries}
        list={list}
        actions={<AddButton onClick={() => setInviting(true)}>{t.invite}</AddButton>}
        empty={{ icon: <PersonAddAltOutlined />, title: t.none, detail: t.noneDetail }}
        onOpen={({ id }) => navigate(pathOfEntry(id))}
        columns={[
          { key: 'name', label: STAFF_LABELS.name[locale], width: 110 },
          {
            key: 'state',
            label: t.state,
            width: 120,
            render: (row) => <StateTag state={row.state} />,
          },
          { key: 'startDate', label: STAFF_LABELS.hireDate[locale], width: 115 },
          { key: 'deptName', label: STAFF_LABELS.deptId[locale], width: 120 },
          { key: 'postName', label: STAFF_LABELS.postId[locale], width: 120 },
          {
            key: 'email',
            label: STAFF_LABELS.personalEmail[locale],
            width: 180,
            grow: 1,
            muted: true,
          },
          {
            key: 'createDate',
            label: t.invitedOn,
            width: 110,
            muted: true,
            render: (row) => <Time value={row.createDate} />,
          },
        ]}
      />
      {isInviting && <InviteDialog onClose={() => setInviting(false)} />}
    </>
  );
}
