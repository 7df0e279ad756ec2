import type { ReactNode } from 'react';
import { ListPage } from '@/components/ui/list/list-page';
import { useMessages } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import { exportSignIns, listSignIns, signInOutcome } from '@/lib/contract/logs';
import { logMessages } from './messages';
import { Retention } from './retention';
import { useLogList } from './use-log-list';

const TONES = { signedIn: 'success', failed: 'error', signedOut: 'info' } as const;

export function SignInLog(): ReactNode {
  const t = useMessages(logMessages);
  const options = signInOutcome.options.map((value) => ({ value, label: t[value] }));
  const list = useLogList(listSignIns, t.searchSignIns, [
    { kind: 'select', name: 'outcome', label: t.outcome, options },
  ]);
  return (
    <ListPage
      title={t.signIn}
      summary={<Retention log="signIn" />}
      list={list}
      exportCall={exportSignIns}
      columns={[
        { key: 'userName', label: t.user, width: 110, grow: 1 },
        { key: 'loginName', label: t.loginName, width: 120, grow: 1, muted: true },
        { key: 'deptName', label: t.department, width: 110, grow: 1 },
        {
          key: 'outcome',
          label: t.outcome,
          width: 130,
          render: ({ outcome }) => <Tag tone={TONES[outcome]}>{t[outcome]}</Tag>,
        },
        { key: 'device', label: t.device, width: 140, grow: 1, muted: true },
        { key: 'address', label: t.address, width: 130, muted: true },
        { key: 'time', label: t.time, width: 170, sortable: true, muted: true },
      ]}
    />
  );
}
