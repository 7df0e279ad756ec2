import Pagination from '@mui/material/Pagination';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { PAGE_SIZE } from './items';

/** Nothing when one page holds it all. */
export function Pages(props: {
  page: number;
  total: number;
  onChange: (page: number) => void;
}): ReactNode {
  const t = useMessages(uiMessages);
  if (props.total <= PAGE_SIZE) return null;
  return (
    <Pagination
      shape="rounded"
      aria-label={t.pages}
      page={props.page}
      count={Math.ceil(props.total / PAGE_SIZE)}
      siblingCount={0}
      onChange={(_event, page) => props.onChange(page)}
      getItemAriaLabel={(type, page) =>
        type === 'page' ? t.page(page ?? 1) : type === 'next' ? t.nextPage : t.previousPage
      }
    />
  );
}
