import BeachAccessOutlined from '@mui/icons-material/BeachAccessOutlined';
import type { ReactNode } from 'react';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { MonthSwitch, useMonth } from '@/components/ui/month-switch';
import { exportLeaveReport, getLeaveReport } from '@/lib/contract/leave';
import { leaveMessages } from './messages';

export function LeaveReport(): ReactNode {
  const [t, month] = [useMessages(leaveMessages), useMonth()];
  const list = useList(getLeaveReport, {
    request: ({ page, limit }) => ({ month, page, limit }),
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
  });
  return (
    <ListPage
      title={t.report}
      list={list}
      actions={<MonthSwitch />}
      exportCall={exportLeaveReport}
      empty={{ icon: <BeachAccessOutlined />, title: t.nobodyAway }}
      columns={[
        { key: 'name', label: t.name, width: 120 },
        { key: 'staffNo', label: t.staffNo, width: 120, muted: true },
        { key: 'deptName', label: t.department, width: 140, grow: 1, muted: true },
        { key: 'typeName', label: t.type, width: 160 },
        { key: 'pay', label: t.pay, width: 110, muted: true },
        { key: 'days', label: t.days, width: 100, render: ({ days }) => t.inDays(days) },
      ]}
    />
  );
}
