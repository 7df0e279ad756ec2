import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { TextField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { withSign } from '@/lib/common/money';
import { PURCHASE_LIMITS, totalOf, type Priced } from '@/lib/contract/purchase';
import { purchaseMessages } from '../messages';
import { FieldRows } from '@/components/ui/form/field-rows';

export const BLANK_LINE = { item: '', spec: '', quantity: '1', unitPrice: '' };

export const useTotal = (): string => totalOf(useWatch({ name: 'lines' }) as Priced[]);

function Total(): ReactNode {
  return (
    <Typography>
      {useMessages(purchaseMessages).total} <b>{withSign(useTotal())}</b>
    </Typography>
  );
}

export function LineFields(): ReactNode {
  const t = useMessages(purchaseMessages);
  return (
    <Panel title={t.lines}>
      <FieldRows
        name="lines"
        blank={BLANK_LINE}
        least={1}
        most={PURCHASE_LIMITS.lines}
        columns="3fr 3fr 1.5fr 2fr"
        addLabel={t.addLine}
        removeLabel={t.removeLine}
        foot={<Total />}
      >
        {(path) => (
          <>
            <TextField name={`${path}.item`} label={t.item} required />
            <TextField name={`${path}.spec`} label={t.spec} />
            <TextField name={`${path}.quantity`} label={t.quantity} required />
            <TextField name={`${path}.unitPrice`} label={t.unitPrice} placeholder="0.00" required />
          </>
        )}
      </FieldRows>
    </Panel>
  );
}
