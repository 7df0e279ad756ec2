import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { ListPage } from '@/components/ui/list/list-page';
import { useMessages } from '@/components/ui/locale';
import { useLinkTo } from '@/components/ui/route';
import { BASE_PATH } from '@/lib/common/paths';
import { exportVisits, listVisits } from '@/lib/contract/logs';
import { logMessages } from './messages';
import { Retention } from './retention';
import { useLogList } from './use-log-list';
import { VisitFacts, type Visit } from './visit-facts';

export function AccessLog(): ReactNode {
  const t = useMessages(logMessages);
  const linkTo = useLinkTo();
  const [opened, setOpened] = useState<Visit>();
  const list = useLogList(listVisits, t.searchVisits);
  return (
    <>
      <ListPage
        title={t.access}
        summary={<Retention log="access" />}
        actions={<Button {...linkTo('/tpMenu/index')}>{t.clicks}</Button>}
        list={list}
        exportCall={exportVisits}
        onOpen={setOpened}
        columns={[
          { key: 'userName', label: t.user, width: 110, grow: 1 },
          { key: 'deptName', label: t.department, width: 110, grow: 1 },
          { key: 'menuName', label: t.menu, width: 130, grow: 1 },
          {
            key: 'clickUrl',
            label: t.page,
            width: 180,
            grow: 2,
            muted: true,
            render: ({ clickUrl }) => clickUrl.split(BASE_PATH).at(-1),
          },
          { key: 'address', label: t.address, width: 130, muted: true },
          { key: 'time', label: t.time, width: 170, sortable: true, muted: true },
        ]}
      />
      {opened && (
        <Dialog
          variant="side"
          width={560}
          title={opened.menuName || t.access}
          onClose={() => setOpened(undefined)}
        >
          <VisitFacts visit={opened} />
        </Dialog>
      )}
    </>
  );
}
