import FlagOutlined from '@mui/icons-material/FlagOutlined';
import Box from '@mui/material/Box';
import Pagination from '@mui/material/Pagination';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useFormState, useWatch } from 'react-hook-form';
import { useConfirmDiscard } from '@/components/ui/confirm';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { Page } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { Progress } from '@/components/ui/progress';
import { useRoute } from '@/components/ui/route';
import { Select } from '@/components/ui/select';
import { Inline } from '@/components/ui/stack';
import { EmptyState, Loaded } from '@/components/ui/states';
import { BORDER } from '@/components/ui/theme';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { useCall } from '@/components/ui/use-call';
import { ViewTabs } from '@/components/ui/view-tabs';
import { api } from '@/lib/client/api';
import { CallError } from '@/lib/client/call-error';
import { showMessage } from '@/lib/client/notices';
import { decimalOf, readDecimal } from '@/lib/common/decimals';
import { percentOf } from '@/lib/common/okr-progress';
import { inTenths } from '@/lib/common/scoring';
import { checkInMany, listObjectives, OKR_LIMITS } from '@/lib/contract/okr';
import { okrMessages } from './messages';
import {
  spanText,
  usePeriod,
  usePeriodOptions,
  useRefreshOkrs,
  type KeyResult,
  type Objective,
} from './parts';

const ROW = {
  display: 'grid',
  gridTemplateColumns: { xs: '1fr 2fr', sm: 'minmax(0, 4fr) 1.5fr 3fr' },
  gap: '4px 16px',
  py: 1.25,
  borderTop: BORDER,
};

function Row({ result, at }: { result: KeyResult; at: number }): ReactNode {
  const t = useMessages(okrMessages);
  const typed = readDecimal(useWatch({ name: `list.${at}.current` }) as string);
  const percent =
    typed === undefined
      ? result.progress
      : inTenths(percentOf({ ...result, current: decimalOf(typed) })) / 10;
  return (
    <Box role="group" aria-label={result.title} sx={ROW}>
      <Box
        sx={{
          gridColumn: { xs: '1 / -1', sm: 'auto' },
          display: 'grid',
          alignContent: 'center',
          gap: 0.5,
          overflowWrap: 'anywhere',
        }}
      >
        <div>
          {result.title}{' '}
          <Typography component="span" variant="body2" color="textSecondary">
            {spanText(result)}
          </Typography>
        </div>
        <Progress label={t.progress} percent={percent} />
      </Box>
      <TextField name={`list.${at}.current`} label={t.current} />
      <TextField name={`list.${at}.note`} label={t.note} />
    </Box>
  );
}

const PAGE_SIZE = OKR_LIMITS.checkIns / OKR_LIMITS.keyResults;

type Wanted = { period: string; view: 'mine' | 'team'; page: number; limit: number };

function Updating({
  objectives,
  wanted,
  pages,
}: {
  objectives: Objective[];
  wanted: Wanted;
  pages: number;
}): ReactNode {
  const { period, view } = wanted;
  const [t, ui, { setQuery }, refresh] = [
    useMessages(okrMessages),
    useMessages(uiMessages),
    useRoute(),
    useRefreshOkrs(),
  ];
  const [confirmDiscard, periods] = [useConfirmDiscard(), usePeriodOptions(period)];
  const results = objectives.flatMap(({ keyResults }) => keyResults);
  const isChanged = (row: { current: string; note: string }, at: number): boolean =>
    row.current !== results[at]?.current || row.note !== '';
  const form = useCallForm({
    schema: checkInMany.request,
    defaultValues: {
      list: results.map(({ id, version, current }) => ({ id, version, current, note: '' })),
    },
    async onSubmit({ list }) {
      // Only some rows are sent, so the server's row numbers would mark the wrong ones.
      await api(checkInMany, { list: list.filter(isChanged) }, { quiet: true }).catch(
        async (error: unknown) => {
          // Having been told of a newer value, one can save again to replace it.
          const latest = (await api(listObjectives, wanted, { quiet: true })).list.flatMap(
            ({ keyResults }) => keyResults,
          );
          list.forEach(({ id, version }, at) =>
            form.setValue(
              `list.${at}.version`,
              latest.find((one) => one.id === id)?.version ?? version,
            ),
          );
          throw error instanceof CallError ? Object.assign(error, { fields: {} }) : error;
        },
      );
      showMessage('success', ui.saved);
      await refresh();
    },
  });
  const count = useWatch({ control: form.control, name: 'list' }).filter(isChanged).length;
  const { isDirty } = useFormState({ control: form.control });
  useUnsavedWork(isDirty);
  const show = async (changes: Record<string, string>): Promise<void> => {
    if (!isDirty || (await confirmDiscard())) setQuery({ page: undefined, ...changes });
  };
  return (
    <Page
      title={t.update}
      width={960}
      actions={
        <Select
          label={t.period}
          value={period}
          options={periods}
          onChange={(next) => void show({ period: next })}
        />
      }
    >
      <ViewTabs
        value={view}
        views={(['mine', 'team'] as const).map((value) => ({ value, label: t[value] }))}
        onChange={(next) => void show({ view: next })}
      />
      {results.length === 0 ? (
        <EmptyState icon={<FlagOutlined />} title={t.nothingToUpdate} />
      ) : (
        <Form form={form}>
          {objectives.map(({ id, title, ownerName, keyResults }) => (
            <div key={id} translate="no">
              <Panel title={view === 'team' ? `${ownerName} · ${title}` : title}>
                {keyResults.map((result) => (
                  <Row key={result.id} result={result} at={results.indexOf(result)} />
                ))}
              </Panel>
            </div>
          ))}
          <Inline>
            <SubmitButton disabled={count === 0}>
              {count === 0 ? ui.save : t.saveCount(count)}
            </SubmitButton>
          </Inline>
        </Form>
      )}
      {pages > 1 && (
        <Pagination
          count={pages}
          page={wanted.page}
          aria-label={ui.pages}
          onChange={(_event, page) => void show({ page: String(page) })}
          sx={{ mt: 2 }}
        />
      )}
    </Page>
  );
}

export function BatchUpdate(): ReactNode {
  const [period, { query }] = [usePeriod(), useRoute()];
  const view = query.get('view') === 'team' ? 'team' : 'mine';
  const wanted: Wanted = { period, view, page: Number(query.get('page')) || 1, limit: PAGE_SIZE };
  return (
    <Loaded query={useCall(listObjectives, wanted, { once: true })}>
      {({ list, pages }) => {
        const objectives = list.filter(({ keyResults }) => keyResults.length > 0);
        const state = objectives
          .flatMap(({ keyResults }) => keyResults.map(({ id, version }) => `${id}.${version}`))
          .join();
        return <Updating key={state} {...{ objectives, wanted, pages }} />;
      }}
    </Loaded>
  );
}
