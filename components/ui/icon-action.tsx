import IconButton, { type IconButtonProps } from '@mui/material/IconButton';
import Tooltip from '@mui/material/Tooltip';
import type { ReactNode } from 'react';

/** A button that is only an icon, named for screen readers and by a tooltip. */
export function IconAction({ label, ...button }: IconButtonProps & { label: string }): ReactNode {
  const control = <IconButton aria-label={label} {...button} />;
  return button.disabled ? control : <Tooltip title={label}>{control}</Tooltip>;
}
