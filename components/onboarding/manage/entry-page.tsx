import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useEffect, useState, type ReactNode } from 'react';
import { useDictionaryOptions } from '@/components/ui/dictionary';
import { Facts } from '@/components/ui/facts';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Page } from '@/components/ui/page';
import { Panel, Panels } from '@/components/ui/panel';
import { useLinkTo, useRoute, useRouteParam } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useAction, useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { ReplyOf } from '@/lib/contract/call';
import { pathOfChecklist } from '@/lib/contract/checklists';
import { pathOfContract } from '@/lib/contract/contracts';
import { entryDraft } from '@/lib/contract/entry-form';
import { approveEntry, getEntry, resendEntry, revealEntry } from '@/lib/contract/onboarding';
import { STAFF_DICTIONARIES, STAFF_LABELS } from '@/lib/contract/staff-fields';
import { DocumentTiles } from '../document-tiles';
import { FormFacts } from '../form-facts';
import { formMessages } from '../form-messages';
import { TermsFacts } from '../terms-facts';
import { entryMessages } from './messages';
import { POLL_MS, StateTag, useWrite, type Entry } from './parts';

const DIALOGS = {
  edit: onDemand(async () => (await import('./terms-dialogs')).EditDialog),
  return: onDemand(async () => (await import('./step-dialogs')).ReturnDialog),
  join: onDemand(async () => (await import('./step-dialogs')).JoinDialog),
  end: onDemand(async () => (await import('./step-dialogs')).EndDialog),
};

const MAIN = { variant: 'contained', color: 'primary' } as const;

function Actions({ entry }: { entry: Entry }): ReactNode {
  const [t, write, linkTo] = [useMessages(entryMessages), useWrite(), useLinkTo()];
  const { id, version, actions, userId, contractId, checklistId } = entry;
  const [opened, setOpened] = useState<keyof typeof DIALOGS>();
  const resend = useAction(() => write(api(resendEntry, { id }), t.resent));
  const approve = useAction(() => write(api(approveEntry, { id, version }), t.approved));
  const opener = (name: keyof typeof DIALOGS): ReactNode =>
    actions.includes(name) && (
      <Button {...(name === 'join' && MAIN)} onClick={() => setOpened(name)}>
        {t[name]}
      </Button>
    );
  const Dialog = opened && DIALOGS[opened];
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
      {opener('end')}
      {opener('edit')}
      {actions.includes('resend') && (
        <Button loading={resend.isRunning} onClick={() => resend.run()}>
          {userId ? t.resendPassword : t.resend}
        </Button>
      )}
      {opener('return')}
      {actions.includes('approve') && (
        <Button {...MAIN} loading={approve.isRunning} onClick={() => approve.run()}>
          {t.approve}
        </Button>
      )}
      {opener('join')}
      {userId && <Button {...linkTo(`/organization/staff/detail/${userId}`)}>{t.record}</Button>}
      {checklistId && <Button {...linkTo(pathOfChecklist(checklistId))}>{t.checklist}</Button>}
      {contractId && (
        <Button {...MAIN} {...linkTo(pathOfContract(contractId))}>
          {t.contract}
        </Button>
      )}
      {Dialog && <Dialog entry={entry} onClose={() => setOpened(undefined)} />}
    </Box>
  );
}

function FormPanel({ entry }: { entry: Entry }): ReactNode {
  const t = useMessages(entryMessages);
  const choices = {
    idType: useDictionaryOptions(STAFF_DICTIONARIES.idType),
    sex: useDictionaryOptions(STAFF_DICTIONARIES.sex),
    degree: useDictionaryOptions(STAFF_DICTIONARIES.degree),
  };
  const [numbers, setNumbers] = useState<ReplyOf<typeof revealEntry>>();
  const reveal = useAction(async () => setNumbers(await api(revealEntry, { id: entry.id })));
  const whyNone = entry.actions.includes('resend') ? t.notSent : t.purged;
  const note = entry.state === 'joined' ? t.moved : !entry.form && whyNone;
  const button = entry.actions.includes('reveal') && !numbers && (
    <Button size="small" variant="text" loading={reveal.isRunning} onClick={() => reveal.run()}>
      {t.reveal}
    </Button>
  );
  return (
    <Panel title={t.form} actions={button}>
      {note && (
        <Typography color="textSecondary" sx={{ mb: 1 }}>
          {note}
        </Typography>
      )}
      {entry.form && (
        <FormFacts form={entryDraft.parse({ ...entry.form, ...numbers })} choices={choices} />
      )}
    </Panel>
  );
}

function EntryView({ entry }: { entry: Entry }): ReactNode {
  const [t, parts, { locale }] = [
    useMessages(entryMessages),
    useMessages(formMessages),
    useLocale(),
  ];
  const { setTitle } = useRoute();
  const { name, known, documents } = entry;
  useEffect(() => setTitle(name), [setTitle, name]);
  return (
    <Page
      width={1000}
      title={name}
      summary={<StateTag state={entry.state} />}
      actions={<Actions entry={entry} />}
    >
      <Box sx={{ display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: 2 }}>
        {known && (
          <Alert severity={known.hasLeft ? 'warning' : 'error'}>
            {known.hasLeft ? t.former(known.name, known.leaveDate) : t.onStaff(known.name)}
          </Alert>
        )}
        <Panels>
          <FormPanel key={entry.version} entry={entry} />
          <Panel title={parts.offer}>
            <TermsFacts terms={entry.terms} />
            <Box sx={{ mt: 3 }}>
              <Facts
                isRoomy
                items={[
                  [STAFF_LABELS.personalEmail[locale], entry.email],
                  [t.invitedBy, `${entry.invitedBy} · ${entry.createDate.slice(0, 10)}`],
                  [
                    t.linkUntil,
                    !entry.userId &&
                      entry.actions.includes('resend') &&
                      entry.linkExpiresAt.slice(0, 16),
                  ],
                  [t.consented, entry.consentDate?.slice(0, 16)],
                  [t.reason, entry.reason],
                ]}
              />
            </Box>
          </Panel>
        </Panels>
        {documents.length > 0 && (
          <Panel title={parts.documents}>
            <DocumentTiles documents={documents} />
          </Panel>
        )}
      </Box>
    </Page>
  );
}

export function EntryPage(): ReactNode {
  const query = useCall(
    getEntry,
    { id: useRouteParam('id') },
    { quiet: true, pollMs: POLL_MS, withPage: true },
  );
  return <Loaded query={query}>{(entry) => <EntryView entry={entry} />}</Loaded>;
}
