import ChevronRight from '@mui/icons-material/ChevronRight';
import ExpandMore from '@mui/icons-material/ExpandMore';
import FlagOutlined from '@mui/icons-material/FlagOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { onDemand } from '@/components/ui/on-demand';
import { PersonAvatar } from '@/components/ui/person-avatar';
import { Progress } from '@/components/ui/progress';
import { Inline } from '@/components/ui/stack';
import { EmptyState, Loaded } from '@/components/ui/states';
import { BORDER } from '@/components/ui/theme';
import { useAction, useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { RequestOf } from '@/lib/contract/call';
import { MAX_PAGE_SIZE } from '@/lib/contract/fields';
import { archiveObjective, listObjectives } from '@/lib/contract/okr';
import { okrMessages } from './messages';
import { KeyResults, MEASURED, useRefreshOkrs, type KeyResult, type Objective } from './parts';

export const ObjectiveDialog = onDemand(
  async () => (await import('./objective-dialog')).ObjectiveDialog,
);
const CheckInDialog = onDemand(async () => (await import('./check-in-dialog')).CheckInDialog);

type Wanted = RequestOf<typeof listObjectives>;

const LIST = {
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 1fr)',
  gap: 1.5,
  m: 0,
  p: 0,
  listStyle: 'none',
};
const BRANCH = {
  ...LIST,
  mt: 1.5,
  ml: { xs: 0.5, sm: 2 },
  pl: { xs: 1, sm: 2 },
  borderLeft: BORDER,
};
const STEP = 30;

function Card({ objective, wanted }: { objective: Objective; wanted: Wanted }): ReactNode {
  const [t, ui, refresh] = [useMessages(okrMessages), useMessages(uiMessages), useRefreshOkrs()];
  const { id, title, ownerName, parentTitle, supporters, isArchived, mayEdit } = objective;
  const [isUnfolded, setUnfolded] = useState(wanted.view === 'top');
  const [editing, setEditing] = useState<Objective>();
  const [checking, setChecking] = useState<KeyResult>();
  const archive = useAction(() =>
    api(archiveObjective, { id, isArchived: !isArchived }).finally(refresh),
  );
  const facts = [
    ownerName,
    objective.deptName,
    objective.period,
    parentTitle && !wanted.parentId && t.supports(parentTitle),
  ];
  return (
    <li>
      <Box
        component="article"
        aria-label={title}
        sx={{ px: 2, pt: 1.5, pb: 1, border: BORDER, borderRadius: 1.5 }}
      >
        <Box sx={{ ...MEASURED, mb: 0.5 }}>
          <Box sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
            <PersonAvatar name={ownerName} size={32} />
            <div>
              <Typography variant="h3" component="h2">
                {title}
              </Typography>
              <Typography variant="body2" color="textSecondary">
                {facts.filter(Boolean).join(' · ')}
              </Typography>
            </div>
          </Box>
          <Progress label={t.progress} percent={objective.progress} />
        </Box>
        <KeyResults list={objective.keyResults} onOpen={setChecking} />
        <Box sx={{ ml: -1 }}>
          <Inline>
            {supporters > 0 && (
              <Button
                size="small"
                variant="text"
                aria-expanded={isUnfolded}
                startIcon={isUnfolded ? <ExpandMore /> : <ChevronRight />}
                onClick={() => setUnfolded(!isUnfolded)}
              >
                {t.supporters(supporters)}
              </Button>
            )}
            {mayEdit && !isArchived && (
              <Button
                size="small"
                variant="text"
                color="primary"
                onClick={() => setEditing(objective)}
              >
                {ui.edit}
              </Button>
            )}
            {mayEdit && (
              <Button size="small" variant="text" color="primary" onClick={() => archive.run()}>
                {isArchived ? t.restore : t.archive}
              </Button>
            )}
          </Inline>
        </Box>
      </Box>
      {isUnfolded && supporters > 0 && (
        <ObjectiveList wanted={{ period: wanted.period, parentId: id }} />
      )}
      {editing && (
        <ObjectiveDialog
          objective={editing}
          period={editing.period}
          onClose={() => setEditing(undefined)}
        />
      )}
      {checking && (
        <CheckInDialog
          result={checking}
          mayEdit={mayEdit && !isArchived}
          onClose={() => setChecking(undefined)}
        />
      )}
    </li>
  );
}

/** Each objective unfolds to those that support it, which load only then. */
export function ObjectiveList({ wanted }: { wanted: Wanted }): ReactNode {
  const t = useMessages(okrMessages);
  const [limit, setLimit] = useState(STEP);
  const query = useCall(listObjectives, { ...wanted, limit }, { keepPrevious: true });
  return (
    <Loaded query={query}>
      {({ list, total }) => {
        if (total === 0)
          return (
            !wanted.parentId && (
              <EmptyState icon={<FlagOutlined />} title={t.none} detail={t.noneDetail} />
            )
          );
        return (
          <Box component="ul" sx={wanted.parentId ? BRANCH : LIST}>
            {list.map((objective) => (
              <Card key={objective.id} objective={objective} wanted={wanted} />
            ))}
            {total > limit && limit + STEP <= MAX_PAGE_SIZE && (
              <li>
                <Button onClick={() => setLimit(limit + STEP)}>{t.more}</Button>
              </li>
            )}
          </Box>
        );
      }}
    </Loaded>
  );
}
