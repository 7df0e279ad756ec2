import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useUser } from '@/components/ui/access';
import { useLocale, useMessages } from '@/components/ui/locale';
import { WhenLoaded } from '@/components/ui/on-demand';
import { PAGE_GUTTER } from '@/components/ui/page';
import { LoadingState } from '@/components/ui/states';
import { useCompanyTime } from '@/components/ui/time';
import { useCall } from '@/components/ui/use-call';
import { isOffered } from '@/lib/client/availability';
import { LANGUAGE_TAGS } from '@/lib/client/i18n';
import { COMPANY_NAME_KEY, readConfigValue } from '@/lib/contract/configuration';
import { HOME_CARDS } from './cards';
import { homeMessages } from './messages';

function Greeting(): ReactNode {
  const t = useMessages(homeMessages);
  const { locale } = useLocale();
  const { name, loginName, deptName } = useUser();
  const company = useCall(
    readConfigValue,
    { key: COMPANY_NAME_KEY },
    { enabled: isOffered({ bundledOnly: true }), withPage: true },
  ).data;
  const now = useCompanyTime();
  const hour = Number(now.slice(11, 13));
  const greet = hour < 12 ? t.morning : hour < 18 ? t.afternoon : t.evening;
  const day = new Date(now.slice(0, 10)).toLocaleDateString(LANGUAGE_TAGS[locale], {
    dateStyle: 'full',
    timeZone: 'UTC',
  });
  // The server's clock and its wording of dates may differ a little from the browser's.
  return (
    <div>
      <Typography variant="h1" suppressHydrationWarning>
        {greet(name || loginName)}
      </Typography>
      <Typography
        color="textSecondary"
        sx={{ wordBreak: 'keep-all', overflowWrap: 'anywhere' }}
        suppressHydrationWarning
      >
        {[day, company, deptName === company ? '' : deptName].filter(Boolean).join(' · ')}
      </Typography>
    </div>
  );
}

export function Home(): ReactNode {
  return (
    <Box sx={{ width: '100%', maxWidth: 1080, mx: 'auto', px: PAGE_GUTTER, py: { xs: 2, sm: 4 } }}>
      <Greeting />
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: 'repeat(auto-fit, minmax(min(100%, 400px), 1fr))',
          gap: 2,
          mt: 3,
        }}
      >
        {Object.entries(HOME_CARDS).map(([feature, Cards]) => (
          <WhenLoaded key={feature} placeholder={feature === 'mail' && <LoadingState />}>
            <Cards />
          </WhenLoaded>
        ))}
      </Box>
    </Box>
  );
}
