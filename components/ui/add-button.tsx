import Add from '@mui/icons-material/Add';
import Button, { type ButtonProps } from '@mui/material/Button';
import type { ReactNode } from 'react';

/** A screen's main button, for making a new record. */
export function AddButton(props: ButtonProps): ReactNode {
  return <Button variant="contained" color="primary" startIcon={<Add />} {...props} />;
}
