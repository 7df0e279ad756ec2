import type { ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { useMessages } from '@/components/ui/locale';
import type { Read } from '@/lib/contract/call';
import type { visitRecord } from '@/lib/contract/logs';
import { logMessages } from './messages';

export type Visit = Read<typeof visitRecord>;

/** The addresses are what a browser said, so they are shown as text and never as links. */
export function VisitFacts({ visit }: { visit: Visit }): ReactNode {
  const t = useMessages(logMessages);
  return (
    <Facts
      items={[
        [t.time, visit.time],
        [t.user, visit.userName],
        [t.loginName, visit.loginName],
        [t.department, visit.deptName],
        [t.system, visit.sysName],
        [t.menu, visit.menuName],
        [t.page, visit.clickUrl],
        [t.source, visit.sourceUrl],
        [t.note, visit.note],
        [t.address, visit.address],
      ]}
    />
  );
}
