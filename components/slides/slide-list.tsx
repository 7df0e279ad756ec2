import ViewCarouselOutlined from '@mui/icons-material/ViewCarouselOutlined';
import type { ReactNode } from 'react';
import { useEditing } from '@/components/ui/list/editing';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { OnOffTag, useOnOffOptions } from '@/components/ui/on-off';
import { Tag } from '@/components/ui/tag';
import { deleteSlide, exportSlides, listSlides } from '@/lib/contract/slides';
import { slideMessages } from './messages';
import type { Slide } from './slide-dialog';

const SlideDialog = onDemand(async () => (await import('./slide-dialog')).SlideDialog);

export function SlideList(): ReactNode {
  const t = useMessages(slideMessages);
  const list = useList(listSlides, {
    filters: [
      { kind: 'search', name: 'title', label: t.search },
      { kind: 'select', name: 'status', label: t.status, options: useOnOffOptions() },
    ],
  });
  const editing = useEditing<Slide>({
    remove: deleteSlide,
    refresh: [listSlides],
    nameOf: (row) => row.title,
  });
  const statusOf = ({ status, isShown }: Slide): ReactNode =>
    status === '0' && isShown === false ? (
      <Tag tone="warning">{t.notToday}</Tag>
    ) : (
      <OnOffTag status={status} />
    );
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        exportCall={exportSlides}
        empty={{ icon: <ViewCarouselOutlined />, title: t.empty, detail: t.emptyDetail }}
        actions={editing.addButton}
        rowActions={editing.rowActions}
        columns={[
          { key: 'title', label: t.heading, width: 160, grow: 1 },
          { key: 'content', label: t.text, width: 200, grow: 2, muted: true },
          {
            key: 'dates',
            label: t.dates,
            width: 200,
            muted: true,
            render: ({ startDate, endDate }) =>
              (startDate || endDate) && `${startDate} – ${endDate}`,
          },
          { key: 'sort', label: t.sort, width: 80, optional: true },
          { key: 'status', label: t.status, width: 110, render: statusOf },
        ]}
      />
      {editing.dialog && <SlideDialog {...editing.dialog} />}
    </>
  );
}
