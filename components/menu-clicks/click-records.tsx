import { useState, type ReactNode } from 'react';
import { useLogList, VisitFacts } from '@/components/logs/public';
import { Dialog } from '@/components/ui/dialog';
import { ListPage, type ListPageProps } from '@/components/ui/list/list-page';
import { useMessages } from '@/components/ui/locale';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { getClick, listClicks } from '@/lib/contract/menu-clicks';
import { clickMessages } from './messages';

/** What every view of the screen shares. */
export type ClickPage = Pick<
  ListPageProps<never>,
  'title' | 'summary' | 'exportCall' | 'empty' | 'banner'
>;

function ClickDetail({ id }: { id: string }): ReactNode {
  const click = useCall(getClick, { id }, { quiet: true });
  return <Loaded query={click}>{(visit) => <VisitFacts visit={visit} />}</Loaded>;
}

export function ClickRecords({ page }: { page: ClickPage }): ReactNode {
  const t = useMessages(clickMessages);
  const [opened, setOpened] = useState<{ id: string; menuName: string }>();
  return (
    <>
      <ListPage
        {...page}
        list={useLogList(listClicks, t.search)}
        onOpen={(click) => setOpened(click)}
        columns={[
          { key: 'menuName', label: t.menuName, width: 120, grow: 1 },
          { key: 'sysName', label: t.sysName, width: 120, grow: 1 },
          {
            key: 'userName',
            label: t.userName,
            width: 110,
            render: (row) => row.userName || row.loginName,
          },
          { key: 'deptName', label: t.department, width: 120, bundledOnly: true },
          { key: 'clickUrl', label: t.clickUrl, width: 180, grow: 2, muted: true },
          { key: 'time', label: t.time, width: 170, sortable: 'bundledOnly', muted: true },
        ]}
      />
      {opened && (
        <Dialog
          variant="side"
          width={560}
          title={opened.menuName || t.title}
          onClose={() => setOpened(undefined)}
        >
          <ClickDetail id={opened.id} />
        </Dialog>
      )}
    </>
  );
}
