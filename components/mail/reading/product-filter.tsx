import { useId, type ReactNode } from 'react';
import { TypedFilter } from '@/components/ui/list/filter-control';
import { useCall } from '@/components/ui/use-call';
import { listProducts } from '@/lib/contract/mail';

interface ProductFilterProps {
  id?: string;
  mailboxId?: string;
  value: string;
  onChange: (code: string) => void;
}

/** Offers the mailbox's product codes, and takes any other that is typed. */
export function ProductFilter({
  id,
  mailboxId = '',
  value,
  onChange,
}: ProductFilterProps): ReactNode {
  const listId = useId();
  const products = useCall(
    listProducts,
    { id: mailboxId },
    { enabled: mailboxId !== '', quiet: true },
  );
  return (
    <>
      <TypedFilter id={id} value={value} onApply={onChange} inputProps={{ list: listId }} />
      <datalist id={listId}>
        {products.data?.list.map(({ prodCode, subject }, at) => (
          <option key={at} value={prodCode} label={subject} />
        ))}
      </datalist>
    </>
  );
}
