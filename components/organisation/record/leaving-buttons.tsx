import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { cancelLeaving } from '@/lib/contract/staff';
import { staffMessages } from '../staff/messages';
import { useSaved } from '../use-saved';
import type { StaffRecord } from './sections';

const LeaveDialog = onDemand(async () => (await import('./leave-dialog')).LeaveDialog);
const RehireDialog = onDemand(async () => (await import('./leave-dialog')).RehireDialog);

export function LeavingButtons({ record }: { record: StaffRecord }): ReactNode {
  const { id, name, actions } = record;
  const t = useMessages(staffMessages);
  const confirm = useConfirm();
  const saved = useSaved();
  const [open, setOpen] = useState<'leave' | 'rehire'>();
  const close = (): void => setOpen(undefined);
  const cancel = useAction(async () => {
    if (await confirm({ title: t.cancelLeaveTitle(name) })) await saved(api(cancelLeaving, { id }));
  });
  return (
    <>
      {actions.includes('leave') && <Button onClick={() => setOpen('leave')}>{t.leave}</Button>}
      {actions.includes('cancelLeave') && (
        <Button onClick={() => cancel.run()}>{t.cancelLeave}</Button>
      )}
      {actions.includes('rehire') && <Button onClick={() => setOpen('rehire')}>{t.rehire}</Button>}
      {open === 'leave' && <LeaveDialog record={record} onClose={close} />}
      {open === 'rehire' && <RehireDialog record={record} onClose={close} />}
    </>
  );
}
