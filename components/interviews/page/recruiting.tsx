import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { TermsFacts } from '@/components/onboarding/public';
import { useMayCall } from '@/components/ui/access';
import { DeliveryTag } from '@/components/ui/delivery-status';
import { Facts } from '@/components/ui/facts';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { AppLink } from '@/components/ui/route';
import { Time } from '@/components/ui/time';
import { ENTRY_STATE_NAMES } from '@/lib/contract/entry-states';
import { getEntry, pathOfEntry } from '@/lib/contract/onboarding';
import { interviewMessages } from '../messages';
import { StageTag, type Detail } from '../parts';
import type { PartProps } from './actions';

type Recruiting = NonNullable<Detail['recruiting']>;

const FOOT = {
  display: 'flex',
  flexWrap: 'wrap',
  alignItems: 'center',
  gap: 1,
  mt: 1.5,
  fontSize: 13,
};

export function Offer({ candidate, steps }: PartProps): ReactNode {
  const [t, { locale }, mayCall] = [useMessages(interviewMessages), useLocale(), useMayCall()];
  const { offer, entry } = candidate.recruiting ?? {};
  if (!offer || !(entry || candidate.stage === 'offered')) return null;
  const joining = entry && ENTRY_STATE_NAMES[entry.state][locale];
  return (
    <Panel title={t.offer}>
      <TermsFacts terms={offer} />
      {entry ? (
        <Box sx={FOOT}>
          <b>{t.entry}</b>
          {mayCall(getEntry) ? <AppLink to={pathOfEntry(entry.id)}>{joining}</AppLink> : joining}
        </Box>
      ) : (
        <Box sx={FOOT}>
          <Box sx={{ mr: 'auto' }}>{t.answerDue(offer.answerBy)}</Box>
          <Button size="small" onClick={() => steps.write(candidate.id, { templateType: 'offer' })}>
            {t.writeOffer}
          </Button>
          <Button size="small" onClick={() => steps.open({ kind: 'offered', candidate })}>
            {t.change}
          </Button>
        </Box>
      )}
    </Panel>
  );
}

export function Details({ email, mobile, source, note }: Recruiting): ReactNode {
  const t = useMessages(interviewMessages);
  return (
    <Panel title={t.details}>
      <Facts
        items={[
          [t.email, email],
          [t.mobile, mobile],
          [t.source, source],
          [t.note, note && <span style={{ whiteSpace: 'pre-wrap' }}>{note}</span>],
        ]}
      />
    </Panel>
  );
}

export function Log({ log }: Recruiting): ReactNode {
  const t = useMessages(interviewMessages);
  return (
    <Panel title={t.log}>
      <Box component="ul" sx={{ display: 'grid', gap: 1, m: 0, p: 0, fontSize: 13 }}>
        {log.map(({ stage, mail, note, userName, createDate }, at) => (
          <Box component="li" key={at} sx={{ display: 'flex', alignItems: 'baseline', gap: 1.5 }}>
            <Box sx={{ flex: 1, minWidth: 0, overflowWrap: 'anywhere' }}>
              {stage ? <StageTag stage={stage} /> : <DeliveryTag status={mail?.status} />} {note}
              {mail && <Box sx={{ color: 'text.secondary' }}>{mail.toPerson}</Box>}
            </Box>
            <Box sx={{ color: 'text.secondary', whiteSpace: 'nowrap' }}>
              {userName} <Time value={createDate} />
            </Box>
          </Box>
        ))}
      </Box>
    </Panel>
  );
}
