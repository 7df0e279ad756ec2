import MenuItem from '@mui/material/MenuItem';
import MuiSelect from '@mui/material/Select';
import type { SxProps } from '@mui/material/styles';
import type { ReactNode } from 'react';

export interface Option {
  value: string;
  label: string;
}

export interface SelectProps {
  label: string;
  value: string;
  options: Option[];
  onChange: (value: string) => void;
  id?: string;
  sx?: SxProps;
}

/** One of a few options. An option whose value is '' stands for "none" or "any". */
export function Select({ label, value, options, onChange, id, sx }: SelectProps): ReactNode {
  return (
    <MuiSelect
      id={id}
      displayEmpty
      value={options.some((option) => option.value === value) ? value : ''}
      onChange={(event) => onChange(event.target.value)}
      inputProps={{ 'aria-label': label }}
      sx={sx}
    >
      {options.map((option) => (
        <MenuItem key={option.value} value={option.value}>
          {option.label}
        </MenuItem>
      ))}
    </MuiSelect>
  );
}
