import CheckCircle from '@mui/icons-material/CheckCircle';
import RadioButtonUnchecked from '@mui/icons-material/RadioButtonUnchecked';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useUser } from '@/components/ui/access';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { useLinkTo } from '@/components/ui/route';
import { BORDER } from '@/components/ui/theme';
import { useAction, useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { ADMIN_ROLE } from '@/lib/common/permissions';
import type { Read } from '@/lib/contract/call';
import { COMPANY_NAME_KEY } from '@/lib/contract/configuration';
import { getSetUp, settleStep, type setUpStep } from '@/lib/contract/set-up';
import { setUpMessages } from './messages';

type Step = Read<typeof setUpStep>;

const STEPS = {
  company: {
    links: [['companyAction', `/system/config?configKey=${COMPANY_NAME_KEY}`]],
    settle: 'skip',
  },
  people: { links: [['peopleAction', '/organization/staff']], settle: 'skip' },
  mailbox: {
    links: [
      ['senderAction', '/system/mailSender'],
      ['mailboxAction', '/system/mailbox'],
    ],
    settle: 'skip',
  },
  signOn: { links: [], settle: 'passwordsOnly' },
  calendar: { links: [['calendarAction', '/organization/calendar']], settle: 'checked' },
} as const;

/** Leads a new company's administrator through what it needs, and goes once that is done. */
export function Checklist(): ReactNode {
  const t = useMessages(setUpMessages);
  const linkTo = useLinkTo();
  const steps = useCall(
    getSetUp,
    {},
    { enabled: useUser().roleList.includes(ADMIN_ROLE), staleMs: 0, withPage: true },
  );
  const settle = useAction(async (step: Step) => {
    await api(settleStep, { step });
    await steps.refetch();
  });
  const list = steps.data?.list ?? [];
  const done = list.filter(({ isDone }) => isDone).length;
  if (done === list.length) return null;

  return (
    <Box sx={{ gridColumn: '1 / -1' }}>
      <Panel
        title={t.title}
        actions={<Typography color="textSecondary">{t.progress(done, list.length)}</Typography>}
      >
        <Box component="ol" sx={{ m: 0, p: 0 }}>
          {list.map(({ step, isDone }) => (
            <Box
              key={step}
              component="li"
              sx={{
                display: 'flex',
                flexWrap: 'wrap',
                alignItems: 'center',
                gap: 1.5,
                py: 1.25,
                borderTop: BORDER,
              }}
            >
              {isDone ? (
                <CheckCircle color="success" titleAccess={t.done} />
              ) : (
                <RadioButtonUnchecked color="action" />
              )}
              <Box sx={{ flex: '1 1 240px' }}>
                <Typography sx={{ fontWeight: isDone ? 400 : 600 }}>{t[step]}</Typography>
                {!isDone && (
                  <Typography variant="body2" color="textSecondary">
                    {t[`${step}Detail`]}
                  </Typography>
                )}
              </Box>
              {!isDone && (
                <Box sx={{ display: 'flex', gap: 1, ml: 'auto' }}>
                  {STEPS[step].links.map(([label, address]) => (
                    <Button key={label} color="primary" {...linkTo(address)}>
                      {t[label]}
                    </Button>
                  ))}
                  <Button variant="text" onClick={() => settle.run(step)}>
                    {t[STEPS[step].settle]}
                  </Button>
                </Box>
              )}
            </Box>
          ))}
        </Box>
      </Panel>
    </Box>
  );
}
