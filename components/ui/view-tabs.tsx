import Tab from '@mui/material/Tab';
import Tabs from '@mui/material/Tabs';
import type { ReactNode } from 'react';
import type { Option } from './select';
import { BORDER } from './theme';

/** Switches between the views of one screen. */
export function ViewTabs(props: {
  value: string;
  views: Option[];
  onChange: (value: string) => void;
}): ReactNode {
  return (
    <Tabs
      variant="scrollable"
      scrollButtons={false}
      value={props.value}
      onChange={(_event, value: string) => props.onChange(value)}
      sx={{ minHeight: 40, mb: 2, borderBottom: BORDER }}
    >
      {props.views.map((view) => (
        <Tab
          key={view.value}
          {...view}
          sx={{ minHeight: 40, minWidth: 0, px: 1.5, textTransform: 'none' }}
        />
      ))}
    </Tabs>
  );
}
