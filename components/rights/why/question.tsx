import Box from '@mui/material/Box';
import OutlinedInput from '@mui/material/OutlinedInput';
import type { ReactNode } from 'react';

/** Lets a table's long names and lists of roles wrap. */
export const WRAPPING = { '&& td': { whiteSpace: 'normal', py: 0.5 } };

/** What to ask about, and a search within the answer. */
export function Question(props: {
  searchLabel: string;
  search: string;
  onSearch: (text: string) => void;
  children: ReactNode;
}): ReactNode {
  const gridTemplateColumns = { xs: 'minmax(0, 1fr)', sm: 'minmax(0, 420px) 260px' };
  return (
    <Box role="search" sx={{ display: 'grid', gridTemplateColumns, gap: 1, mb: 1.5 }}>
      {props.children}
      <OutlinedInput
        type="search"
        placeholder={props.searchLabel}
        inputProps={{ 'aria-label': props.searchLabel, maxLength: 100 }}
        value={props.search}
        onChange={(event) => props.onSearch(event.target.value)}
      />
    </Box>
  );
}
