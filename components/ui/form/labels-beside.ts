/** For a box of fields whose labels stand beside them, as in a mail's header. */
export const LABELS_BESIDE = {
  '& .MuiFormControl-root': {
    display: 'grid',
    gridTemplateColumns: { xs: '64px minmax(0, 1fr)', sm: '72px minmax(0, 1fr)' },
    '& label': { mt: '6px', color: 'text.secondary' },
    '& .MuiFormHelperText-root': { gridColumn: 2 },
  },
};
