import SchoolOutlined from '@mui/icons-material/SchoolOutlined';
import { useState, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { MonthSwitch, useMonth } from '@/components/ui/month-switch';
import { onDemand } from '@/components/ui/on-demand';
import { Tag } from '@/components/ui/tag';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import {
  cancelConversion,
  exportInterns,
  listInterns,
  type internRow,
} from '@/lib/contract/interns';
import { STAFF_LABELS } from '@/lib/contract/staff-fields';
import { internMessages } from './messages';

type Intern = Read<typeof internRow>;

const DIALOGS = {
  editDays: onDemand(async () => (await import('./dialogs')).DaysDialog),
  convert: onDemand(async () => (await import('./dialogs')).ConvertDialog),
};

export function InternList(): ReactNode {
  const [t, { locale }, month] = [useMessages(internMessages), useLocale(), useMonth()];
  const [confirm, refresh] = [useConfirm(), useRefresh()];
  const [opened, setOpened] = useState<{ intern: Intern; action: keyof typeof DIALOGS }>();
  const list = useList(listInterns, {
    request: ({ page, limit }) => ({ month, page, limit }),
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
  });
  const cancel = useAction(async ({ id, name }: Intern) => {
    const question = {
      title: t.cancelTitle(name),
      detail: t.cancelDetail,
      action: t.cancelConversion,
    };
    if (await confirm(question))
      await api(cancelConversion, { id }).finally(() => refresh(listInterns));
  });
  const Dialog = opened && DIALOGS[opened.action];
  return (
    <>
      <ListPage
        title={t.interns}
        list={list}
        actions={<MonthSwitch />}
        exportCall={exportInterns}
        empty={{ icon: <SchoolOutlined />, title: t.none }}
        rowActions={{
          width: 180,
          of: (intern) =>
            intern.actions.map((action) => ({
              label: t[action],
              run: () =>
                action === 'cancelConversion' ? cancel.run(intern) : setOpened({ intern, action }),
            })),
        }}
        columns={[
          { key: 'name', label: STAFF_LABELS.name[locale], width: 90 },
          { key: 'deptName', label: STAFF_LABELS.deptId[locale], width: 105, muted: true },
          {
            key: 'hireDate',
            label: t.period,
            width: 190,
            render: (row) => `${row.hireDate} – ${row.lastDay}`,
          },
          { key: 'workdays', label: t.workdays, width: 90 },
          {
            key: 'paidDays',
            label: t.paidDays,
            width: 105,
            render: (row) => row.paidDays ?? <Tag tone="warning">{t.unconfirmed}</Tag>,
          },
          { key: 'reason', label: t.reason, width: 100, grow: 1, muted: true },
          {
            key: 'itCheck',
            label: t.itCheck,
            width: 110,
            render: ({ itCheck }) =>
              itCheck !== 'none' && (
                <Tag tone={itCheck === 'done' ? 'success' : 'warning'}>{t[itCheck]}</Tag>
              ),
          },
        ]}
      />
      {Dialog && (
        <Dialog intern={opened.intern} month={month} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}
