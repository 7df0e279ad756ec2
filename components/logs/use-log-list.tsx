import type { Filter } from '@/components/ui/list/types';
import { useList, type ListOptions } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { UserPicker } from '@/components/ui/user-picker';
import type { Call } from '@/lib/contract/call';
import { LOG_COUNT_AHEAD } from '@/lib/contract/logs';
import { logMessages } from './messages';

/** A log, the latest first, filtered by words, its own filters, person and period. `fixed` is always sent. */
export function useLogList<C extends Call>(
  call: C,
  search: string,
  ownFilters: Filter[] = [],
  fixed: object = {},
): ReturnType<typeof useList<C>> {
  const t = useMessages(logMessages);
  const counting = 'countAhead' in call.request.shape ? { countAhead: LOG_COUNT_AHEAD } : {};
  const options: ListOptions<Call> = {
    defaultSort: { key: 'time', order: 'desc' },
    request: ({ page, limit, sort }) => ({
      ...fixed,
      ...counting,
      page,
      limit,
      order: sort?.order,
    }),
    filters: [
      { kind: 'search', name: 'keyword', label: search, bundledOnly: true },
      ...ownFilters,
      {
        kind: 'custom',
        name: 'userId',
        label: t.user,
        bundledOnly: true,
        render: (value, onChange) => (
          <UserPicker
            aria-label={t.user}
            placeholder={t.anyUser}
            value={value ? [value] : []}
            onChange={([id = '']) => onChange(id)}
          />
        ),
      },
      { kind: 'period', label: t.time, bundledOnly: true },
    ],
  };
  return useList(call, options as ListOptions<C>);
}
