'use client';

import CardGiftcard from '@mui/icons-material/CardGiftcard';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { EmptyState } from '@/components/ui/states';
import { defineMessages } from '@/lib/client/i18n';
import type { ReplyOf } from '@/lib/contract/call';
import type { getGreetingPage } from '@/lib/contract/greeting-plan';

const messages = defineMessages({
  zh: {
    gone: '这份祝福已过期或不存在',
    goneDetail: '祝福页面在发出后保留 30 天。',
    unavailable: '暂时无法打开这份祝福',
    unavailableDetail: '请稍后再试。',
  },
  en: {
    gone: 'This greeting has expired or does not exist',
    goneDetail: 'Its page stays open for 30 days after it is sent.',
    unavailable: 'This greeting could not be opened',
    unavailableDetail: 'Please try again later.',
  },
});

/** A sheet of white paper in either theme, since its writer chose colours for one. */
const SHEET = {
  maxWidth: 640,
  minHeight: { xs: '100dvh', sm: 0 },
  mx: 'auto',
  my: { sm: 4 },
  borderRadius: { sm: 2 },
  boxShadow: { sm: '0 0 0 1px rgb(0 0 0 / 0.08)' },
  color: '#1f2329',
  bgcolor: '#fff',
  fontSize: 16,
  lineHeight: 1.8,
  overflowWrap: 'anywhere',
  // Nothing in the text can be placed outside it.
  contain: 'paint',
  '& img': { maxWidth: '100%', height: 'auto' },
};

const WHOLE_WIDTH = { display: 'block', width: '100%' };

export function OpenGreeting({ page }: { page: ReplyOf<typeof getGreetingPage> }): ReactNode {
  const [cover, ...others] = page.pictureUrls;
  return (
    <Box component="main" sx={SHEET}>
      <title>{page.title}</title>
      {cover ? (
        <img src={cover} alt="" style={WHOLE_WIDTH} />
      ) : (
        <Box sx={{ height: 6, bgcolor: '#d4380d' }} />
      )}
      <Box sx={{ p: { xs: 2.5, sm: 4 } }}>
        <Typography variant="h1" sx={{ fontSize: 24, lineHeight: 1.4 }}>
          {page.title}
        </Typography>
        <Box component="time" sx={{ fontSize: 13, color: '#5f6672' }}>
          {page.date}
        </Box>
        {page.heading && (
          <Box component="p" sx={{ fontWeight: 600 }}>
            {page.heading}
          </Box>
        )}
        {/* The bundled server, which alone has this page, sanitised it when it was saved. */}
        <Box sx={{ overflowX: 'auto' }} dangerouslySetInnerHTML={{ __html: page.html }} />
        {others.map((url) => (
          <img
            key={url}
            src={url}
            alt=""
            loading="lazy"
            style={{ ...WHOLE_WIDTH, marginTop: 16 }}
          />
        ))}
      </Box>
    </Box>
  );
}

export function NoGreeting({ cause }: { cause: 'gone' | 'unavailable' }): ReactNode {
  const t = useMessages(messages);
  return (
    <Box component="main" sx={{ display: 'flex', minHeight: '80dvh' }}>
      <title>{t[cause]}</title>
      <EmptyState icon={<CardGiftcard />} title={t[cause]} detail={t[`${cause}Detail`]} />
    </Box>
  );
}
