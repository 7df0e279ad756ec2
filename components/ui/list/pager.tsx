import Box from '@mui/material/Box';
import Pagination from '@mui/material/Pagination';
import Typography from '@mui/material/Typography';
import useMediaQuery from '@mui/material/useMediaQuery';
import type { ReactNode } from 'react';
import { useMessages } from '../locale';
import { uiMessages } from '../messages';
import { PAGE_GUTTER } from '../page';
import { useRoute } from '../route';
import { Select } from '../select';
import { BORDER } from '../theme';
import { PAGE_SIZES } from './list-state';

interface PagerProps {
  page: number;
  limit: number;
  total: number;
  /** There are more than `total`. */
  isCountCut?: boolean;
}

export function Pager(props: PagerProps): ReactNode {
  const { page, limit, total } = props;
  const t = useMessages(uiMessages);
  const { setQuery } = useRoute();
  const isMobile = useMediaQuery((theme) => theme.breakpoints.down('md'));

  return (
    <Box
      sx={{
        display: 'flex',
        flexWrap: 'wrap',
        alignItems: 'center',
        gap: 1,
        px: PAGE_GUTTER,
        py: 1,
        borderTop: BORDER,
      }}
    >
      <Typography variant="body2" color="textSecondary" sx={{ mr: 'auto' }}>
        {props.isCountCut ? t.moreThan(total) : t.total(total)}
      </Typography>
      <Select
        label={t.pageSize}
        value={String(limit)}
        options={PAGE_SIZES.map((size) => ({ value: String(size), label: t.perPage(size) }))}
        onChange={(size) => setQuery({ limit: size, page: undefined })}
        sx={{ fontSize: 13, '& .MuiSelect-select': { py: 0.5 } }}
      />
      <Pagination
        shape="rounded"
        aria-label={t.pages}
        page={page}
        count={Math.ceil(total / limit)}
        // Seven places for page numbers, and five on a narrow screen.
        siblingCount={isMobile ? 0 : 1}
        onChange={(_event, next) => setQuery({ page: next === 1 ? undefined : String(next) })}
        getItemAriaLabel={(type, number) =>
          type === 'page' ? t.page(number ?? 1) : type === 'next' ? t.nextPage : t.previousPage
        }
      />
    </Box>
  );
}
