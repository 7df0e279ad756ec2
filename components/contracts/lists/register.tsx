import ArticleOutlined from '@mui/icons-material/ArticleOutlined';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { AddButton } from '@/components/ui/add-button';
import { ListPage } from '@/components/ui/list/list-page';
import { ListTabs } from '@/components/ui/list/list-tabs';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useLinkTo, useNavigate, useRoute } from '@/components/ui/route';
import {
  CONTRACT_KIND_NAMES,
  CONTRACT_KINDS,
  CONTRACT_STATUS_NAMES,
  CONTRACT_STATUSES,
} from '@/lib/contract/contract-words';
import {
  CONTRACT_FORM_PATH,
  exportContracts,
  importContracts,
  listContracts,
  pathOfContract,
} from '@/lib/contract/contracts';
import { contractMessages } from '../messages';
import { POLL_MS, useColumns } from '../parts';
import { WatchList, type Heading } from './watch-list';

const ImportContracts = onDemand(async () => (await import('./import-dialogs')).ImportContracts);
const MatchScans = onDemand(async () => (await import('./import-dialogs')).MatchScans);

const VIEWS = ['all', 'expiring', 'missing'] as const;

function AllContracts(heading: Heading): ReactNode {
  const [t, { locale }, navigate] = [useMessages(contractMessages), useLocale(), useNavigate()];
  const list = useList(listContracts, {
    pollMs: POLL_MS,
    filters: [
      { kind: 'search', name: 'keyword', label: t.search },
      {
        kind: 'select',
        name: 'kind',
        label: t.kind,
        options: CONTRACT_KINDS.map((value) => ({
          value,
          label: CONTRACT_KIND_NAMES[value][locale],
        })),
      },
      {
        kind: 'select',
        name: 'status',
        label: t.status,
        options: CONTRACT_STATUSES.map((value) => ({
          value,
          label: CONTRACT_STATUS_NAMES[value][locale],
        })),
      },
    ],
  });
  return (
    <ListPage
      {...heading}
      list={list}
      columns={useColumns()}
      exportCall={exportContracts}
      empty={{ icon: <ArticleOutlined />, title: t.none, detail: t.noneDetail }}
      onOpen={({ id }) => navigate(pathOfContract(id))}
    />
  );
}

export function Register(): ReactNode {
  const [t, { query }, linkTo] = [useMessages(contractMessages), useRoute(), useLinkTo()];
  const mayEdit = useMayCall()(importContracts);
  const [dialog, setDialog] = useState<'import' | 'scans'>();
  const view = VIEWS.find((one) => one === query.get('view')) ?? 'all';
  const heading = {
    title: t.contracts,
    actions: mayEdit && (
      <>
        <Button onClick={() => setDialog('import')}>{t.import}</Button>
        <Button onClick={() => setDialog('scans')}>{t.matchScans}</Button>
        <AddButton {...linkTo(CONTRACT_FORM_PATH)}>{t.newDraft}</AddButton>
      </>
    ),
    banner: <ListTabs value={view} views={VIEWS.map((value) => ({ value, label: t[value] }))} />,
  };
  return (
    <>
      {view === 'all' ? (
        <AllContracts {...heading} />
      ) : (
        <WatchList key={view} {...heading} view={view} mayEdit={mayEdit} />
      )}
      {dialog === 'import' && <ImportContracts onClose={() => setDialog(undefined)} />}
      {dialog === 'scans' && <MatchScans onClose={() => setDialog(undefined)} />}
    </>
  );
}
