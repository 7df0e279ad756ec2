import ExploreOffOutlined from '@mui/icons-material/ExploreOffOutlined';
import LockOutlined from '@mui/icons-material/LockOutlined';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { EmptyState } from '@/components/ui/states';
import { shellMessages } from './messages';
import { HOME } from './routing';

function GoHome(): ReactNode {
  const t = useMessages(shellMessages);
  const { close } = useRoute();
  return <Button onClick={() => close(HOME)}>{t.goHome}</Button>;
}

export function NotFound(): ReactNode {
  const t = useMessages(shellMessages);
  const icon = <ExploreOffOutlined />;
  return (
    <EmptyState icon={icon} title={t.notFound} detail={t.notFoundDetail} action={<GoHome />} />
  );
}

export function NotYours(): ReactNode {
  const t = useMessages(shellMessages);
  const icon = <LockOutlined />;
  return (
    <EmptyState icon={icon} title={t.notYours} detail={t.notYoursDetail} action={<GoHome />} />
  );
}
