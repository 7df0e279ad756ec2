import InboxOutlined from '@mui/icons-material/InboxOutlined';
import SearchOff from '@mui/icons-material/SearchOff';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { useMessages } from '../locale';
import { uiMessages } from '../messages';
import { EmptyState, type EmptyStateProps } from '../states';
import { useClearFilters } from './filter-bar';
import type { List } from './use-list';

/** `empty` is shown when no filter is to blame. */
export function NoRows<Row>({
  list,
  empty,
}: {
  list: List<Row>;
  empty?: EmptyStateProps;
}): ReactNode {
  const t = useMessages(uiMessages);
  const clear = useClearFilters(list.filters);
  if (Object.keys(list.state.filters).length === 0) {
    return <EmptyState icon={<InboxOutlined />} title={t.noRows} {...empty} />;
  }
  return (
    <EmptyState
      icon={<SearchOff />}
      title={t.noMatches}
      detail={t.noMatchesDetail}
      action={<Button onClick={clear}>{t.clearFilters}</Button>}
    />
  );
}
