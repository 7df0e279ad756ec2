import Add from '@mui/icons-material/Add';
import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useId, type ReactNode } from 'react';
import { useFieldArray } from 'react-hook-form';
import { TextField } from '@/components/ui/form/text-field';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { BORDER } from '@/components/ui/theme';
import { mailboxMessages } from './messages';

export function ProductFields(): ReactNode {
  const t = useMessages(mailboxMessages);
  const id = useId();
  const { fields, append, remove } = useFieldArray({ name: 'products' });
  return (
    <Box
      role="group"
      aria-labelledby={id}
      sx={{ display: 'flex', flexDirection: 'column', gap: 1.5, pt: 2, borderTop: BORDER }}
    >
      <div>
        <Typography id={id} variant="h3" component="div">
          {t.products}
        </Typography>
        <Typography color="textSecondary">{t.productsNote}</Typography>
      </div>
      {fields.map((field, at) => (
        <Box
          key={field.id}
          sx={{
            display: 'grid',
            gridTemplateColumns: '1fr 1.6fr auto',
            alignItems: 'start',
            gap: 1,
          }}
        >
          <TextField name={`products.${at}.prodCode`} label={t.productCode} required />
          <TextField name={`products.${at}.subject`} label={t.productName} />
          <IconAction label={t.removeProduct} onClick={() => remove(at)} sx={{ mt: 3 }}>
            <Close />
          </IconAction>
        </Box>
      ))}
      <Button
        startIcon={<Add />}
        onClick={() => append({ prodCode: '', subject: '' })}
        sx={{ alignSelf: 'start' }}
      >
        {t.addProduct}
      </Button>
    </Box>
  );
}
