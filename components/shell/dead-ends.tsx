import ExploreOffOutlined from '@mui/icons-material/ExploreOffOutlined';
import LockOutlined from '@mui/icons-material/LockOutlined';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { EmptyState } from '@/components/ui/states';
import { defineMessages } from '@/lib/client/i18n';
import { shellMessages } from './messages';
import { HOME } from './routing';

const unavailableMessages = defineMessages({
  zh: {
    title: '这个功能不在本门户中',
    detail: '它仍由原来的系统提供，请到那里使用，或联系管理员。',
  },
  en: {
    title: 'This is not part of the portal',
    detail: 'The earlier system still provides it. Use it there, or ask your administrator.',
  },
});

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

export function Unavailable(): ReactNode {
  const t = useMessages(unavailableMessages);
  return (
    <EmptyState
      icon={<ExploreOffOutlined />}
      title={t.title}
      detail={t.detail}
      action={<GoHome />}
    />
  );
}

export function NotYours(): ReactNode {
  const t = useMessages(shellMessages);
  const icon = <LockOutlined />;
  return (
    <EmptyState icon={icon} title={t.notYours} detail={t.notYoursDetail} action={<GoHome />} />
  );
}
