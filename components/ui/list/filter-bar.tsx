import FilterList from '@mui/icons-material/FilterList';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import FormLabel from '@mui/material/FormLabel';
import { useId, useState, type ReactNode } from 'react';
import { useMessages } from '../locale';
import { uiMessages } from '../messages';
import { useRoute } from '../route';
import { Tag } from '../tag';
import { FilterControl } from './filter-control';
import { parametersOf } from './list-state';
import type { Filter } from './types';

const WIDTHS = { search: 280, text: 180, keywords: 240, select: 140, period: 310, custom: 190 };
const PHONE_WIDTHS: Partial<typeof WIDTHS> = { search: 280, period: 300 };

export function useClearFilters(filters: Filter[]): () => void {
  const { setQuery } = useRoute();
  const names = ['page', ...filters.flatMap(parametersOf)];
  return () => setQuery(Object.fromEntries(names.map((name) => [name, undefined])));
}

/** The usual filters in a row, with `children` at its end, and the rest in a panel below. */
export function FilterBar(props: { filters: Filter[]; children: ReactNode }): ReactNode {
  const { filters, children } = props;
  const t = useMessages(uiMessages);
  const id = useId();
  const { query } = useRoute();
  const clear = useClearFilters(filters);
  const isSet = (filter: Filter): boolean => parametersOf(filter).some((name) => query.has(name));
  const more = filters.filter((filter) => filter.more);
  const setCount = more.filter(isSet).length;
  const [isOpen, setOpen] = useState(setCount > 0);

  return (
    <Box role="search">
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
        {filters
          .filter((filter) => !filter.more)
          .map((filter) => (
            <Box
              key={filter.label}
              sx={{
                flexBasis: { xs: PHONE_WIDTHS[filter.kind] ?? 120, sm: WIDTHS[filter.kind] },
                flexGrow: { xs: 1, sm: 0 },
                minWidth: 0,
              }}
            >
              <FilterControl filter={filter} />
            </Box>
          ))}
        {more.length > 0 && (
          <Button
            startIcon={<FilterList />}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
            sx={{ fontWeight: 400, bgcolor: isOpen ? 'action.hover' : undefined }}
          >
            {t.moreFilters}
            {setCount > 0 && (
              <Box component="span" sx={{ ml: 0.75 }}>
                <Tag tone="primary">{setCount}</Tag>
              </Box>
            )}
          </Button>
        )}
        {filters.some(isSet) && (
          <Button variant="text" color="primary" onClick={clear}>
            {t.clearFilters}
          </Button>
        )}
        <Box sx={{ display: 'flex', alignItems: 'center', gap: 0.5, ml: 'auto' }}>{children}</Box>
      </Box>
      {isOpen && (
        <Box
          sx={{
            display: 'grid',
            gridTemplateColumns: 'repeat(auto-fill, minmax(300px, 1fr))',
            gap: '8px 16px',
            mt: 1,
            p: 1.5,
            borderRadius: '8px',
            bgcolor: 'action.hover',
          }}
        >
          {more.map((filter, index) => (
            <div key={filter.label}>
              <FormLabel htmlFor={id + index} sx={{ display: 'block', mb: 0.5 }}>
                {filter.label}
              </FormLabel>
              <FilterControl filter={filter} id={id + index} />
            </div>
          ))}
        </Box>
      )}
    </Box>
  );
}
