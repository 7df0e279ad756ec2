import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useRoute } from '../route';
import type { Option } from '../select';
import { ViewTabs } from '../view-tabs';

interface ListTabsProps {
  value: string;
  views: Option[];
  /** Without this, the choice goes into the address as `view`, and the list to its first page. */
  onChange?: (value: string) => void;
}

/** The views of a list, for its banner, which brings its own spacing. */
export function ListTabs({ value, views, onChange }: ListTabsProps): ReactNode {
  const { setQuery } = useRoute();
  const show = (view: string): void => setQuery({ view, page: undefined });
  return (
    <Box sx={{ mb: -2 }}>
      <ViewTabs value={value} views={views} onChange={onChange ?? show} />
    </Box>
  );
}
