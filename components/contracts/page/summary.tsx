import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { AppLink } from '@/components/ui/route';
import { BORDER, tint } from '@/components/ui/theme';
import { FileList } from '@/components/ui/upload/file-list';
import { withThousands } from '@/lib/common/decimals';
import {
  AMENDABLE,
  CONTRACT_EVENT_NAMES,
  CONTRACT_TERM_LABELS,
  isCertificate,
  isTerm,
  OPEN_ENDED,
  type ContractTermName,
} from '@/lib/contract/contract-words';
import { pathOfContract } from '@/lib/contract/contracts';
import { contractMessages } from '../messages';
import { StatusTag, useWords, type Detail } from '../parts';

const ALL = Object.keys(CONTRACT_TERM_LABELS) as ContractTermName[];

const TABLE = {
  width: '100%',
  borderCollapse: 'collapse',
  fontSize: 13,
  '& th, & td': {
    px: 1,
    py: 0.75,
    textAlign: 'start',
    borderBottom: BORDER,
    overflowWrap: 'anywhere',
  },
  '& th': { fontWeight: 400, color: 'text.secondary' },
  '& mark': {
    px: 0.5,
    mx: -0.5,
    borderRadius: 0.5,
    fontWeight: 600,
    color: 'inherit',
    bgcolor: tint('warning', 0.2),
  },
};

const LIST = {
  display: 'grid',
  gap: 1,
  m: 0,
  p: 0,
  listStyle: 'none',
  fontSize: 13,
  overflowWrap: 'anywhere',
};

function useWorded(): (terms: Detail['terms'], name: ContractTermName) => string {
  const { locale } = useLocale();
  return (terms, name) => {
    if (name === 'endDate') return terms.endDate || OPEN_ENDED[locale];
    if (name === 'wage' || name === 'probationWage')
      return terms[name] && withThousands(terms[name]);
    return String(terms[name] || '');
  };
}

const comparedIn = ({ kind, before }: Detail): readonly ContractTermName[] => {
  if (!before) return [];
  return kind === 'amendment' ? AMENDABLE : ALL.filter((name) => !name.startsWith('probation'));
};

export function Comparison(detail: Detail): ReactNode {
  const [t, { locale }, worded] = [useMessages(contractMessages), useLocale(), useWorded()];
  const { kind, before, terms, changed, seesWages } = detail;
  if (!before) return null;
  const headings = kind === 'amendment' ? [t.before, t.after] : [t.oldTerms, t.newTerms];
  const cell = (side: Detail['terms'], name: ContractTermName, hidden = t.hidden): string =>
    name === 'wage' && !seesWages ? hidden : worded(side, name) || '—';
  return (
    <Box component="table" aria-label={t.comparison} sx={TABLE}>
      <thead>
        <tr>
          {[t.clause, ...headings].map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {comparedIn(detail).map((name) => (
          <tr key={name}>
            <th scope="row" style={{ whiteSpace: 'nowrap' }}>
              {CONTRACT_TERM_LABELS[name][locale]}
            </th>
            <td>{cell(before, name)}</td>
            <td>
              {changed.includes(name) ? (
                <mark>{cell(terms, name, t.hiddenChanged)}</mark>
              ) : (
                cell(terms, name)
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </Box>
  );
}

export function Terms(detail: Detail): ReactNode {
  const [t, { locale }, worded] = [useMessages(contractMessages), useLocale(), useWorded()];
  const { kind, terms, lastDay, note, isSuperseded } = detail;
  const names: ContractTermName[] = isTerm(kind)
    ? ALL
    : isCertificate(kind)
      ? ['entityName', 'deptName', 'postName']
      : ['entityName'];
  return (
    <Facts
      items={[
        [t.number, detail.number],
        [t.effectiveDate, kind === 'amendment' && terms.startDate],
        ...names
          .filter((name) => !comparedIn(detail).includes(name))
          .map((name): [string, string] => [
            CONTRACT_TERM_LABELS[name][locale],
            worded(terms, name),
          ]),
        [
          t.standsUntil,
          isTerm(kind) &&
            !isSuperseded &&
            lastDay !== terms.endDate &&
            (lastDay || OPEN_ENDED[locale]),
        ],
        [t.template, detail.templateName],
        [t.sealName, detail.sealName],
        [
          kind === 'employment' ? t.purpose : t.note,
          note && <span style={{ whiteSpace: 'pre-wrap' }}>{note}</span>,
        ],
      ]}
    />
  );
}

export function Files({ document, stages, scans, ...detail }: Detail): ReactNode {
  const t = useMessages(contractMessages);
  const listed = (label: string, files: Detail['scans']): [string, ReactNode] => [
    label,
    files.length > 0 && <FileList label={label} files={files} />,
  ];
  const hashes = (['frozenHash', 'signedHash', 'sealedHash'] as const).map(
    (name): [string, ReactNode] => [
      t[name],
      detail[name] && <code style={{ fontSize: 12 }}>{detail[name]}</code>,
    ],
  );
  return (
    <Facts
      items={[
        listed(t.document, document ? [document] : []),
        listed(t.scanFiles, scans),
        listed(t.stages, stages),
        ...hashes,
      ]}
    />
  );
}

export function History({ events, related }: Detail): ReactNode {
  const [t, { locale }, { kindOf, termOf }] = [
    useMessages(contractMessages),
    useLocale(),
    useWords(),
  ];
  return (
    <>
      {related.length > 0 && (
        <Panel title={t.related}>
          <Box component="ul" sx={LIST}>
            {related.map((row) => (
              <Box
                component="li"
                key={row.id}
                sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', columnGap: 1 }}
              >
                <AppLink to={pathOfContract(row.id)}>{kindOf(row)}</AppLink>
                {termOf(row)}
                <StatusTag {...row} />
              </Box>
            ))}
          </Box>
        </Panel>
      )}
      {events.length > 0 && (
        <Panel title={t.record}>
          <Box component="ol" sx={LIST}>
            {events.map(({ kind, actorName, at, detail }, place) => (
              <li key={place}>
                {CONTRACT_EVENT_NAMES[kind][locale]}
                <Box sx={{ fontSize: 12, color: 'text.secondary' }}>
                  {[at.slice(0, 16), actorName, detail].filter(Boolean).join(' · ')}
                </Box>
              </li>
            ))}
          </Box>
        </Panel>
      )}
    </>
  );
}
