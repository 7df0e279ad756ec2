import type { ReactNode } from 'react';
import { onDemand } from '@/components/ui/on-demand';
import { useRoute } from '@/components/ui/route';

const SlipSheet = onDemand(async () => (await import('./slip-sheet')).SlipSheet);

/** The payslip that the screen's address names, beside its list. */
export function useSlip(): { open: (id: string) => void; sheet: ReactNode } {
  const { query, setQuery } = useRoute();
  const id = query.get('slip');
  return {
    open: (slip) => setQuery({ slip }),
    sheet: id && <SlipSheet id={id} onClose={() => setQuery({ slip: undefined })} />,
  };
}
