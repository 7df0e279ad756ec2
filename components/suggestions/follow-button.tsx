import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { suggestionMessages } from './messages';

const FollowDialog = onDemand(async () => (await import('./follow-dialog')).FollowDialog);

export function FollowButton(): ReactNode {
  const t = useMessages(suggestionMessages);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>{t.follow}</Button>
      {isOpen && <FollowDialog onClose={() => setOpen(false)} />}
    </>
  );
}
