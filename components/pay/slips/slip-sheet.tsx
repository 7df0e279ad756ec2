import ChevronRight from '@mui/icons-material/ChevronRight';
import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { Facts } from '@/components/ui/facts';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Loaded } from '@/components/ui/states';
import { BORDER, FOCUS_RING } from '@/components/ui/theme';
import { useAction, useCall } from '@/components/ui/use-call';
import { download } from '@/lib/client/download';
import { withThousands } from '@/lib/common/decimals';
import { sumOf, withSign } from '@/lib/common/money';
import type { ReplyOf } from '@/lib/contract/call';
import { downloadSlip, getSlip } from '@/lib/contract/pay-slips';
import { LINE_TYPE_NAMES, LINE_TYPES, TOTAL_NAMES } from '@/lib/contract/pay-words';
import { slipMessages } from './messages';

type Slip = ReplyOf<typeof getSlip>;

const ROW = { display: 'flex', alignItems: 'center', gap: 0.5, minHeight: 38 };
const AMOUNT = { ml: 'auto', pl: 1, fontVariantNumeric: 'tabular-nums' };

const LINE = {
  borderTop: BORDER,
  '& summary': { ...ROW, cursor: 'pointer', listStyle: 'none', '&:focus-visible': FOCUS_RING },
  '& summary:hover': { bgcolor: 'action.hover' },
  '& svg': { fontSize: 18, color: 'text.secondary' },
  '&[open] svg': { transform: 'rotate(90deg)' },
  '& dl': {
    gridTemplateColumns: 'fit-content(42%) minmax(0, 1fr)',
    mb: 1.25,
    p: 1.25,
    borderRadius: 1,
    bgcolor: 'action.hover',
  },
};

function Line({ name, amount, steps }: Slip['lines'][number]): ReactNode {
  return (
    <Box component="details" sx={LINE}>
      <summary>
        <ChevronRight />
        {name}
        <Box component="span" sx={AMOUNT}>
          {withThousands(amount)}
        </Box>
      </summary>
      <Facts items={steps.map(({ label, value }) => [label, value])} />
    </Box>
  );
}

function Content(slip: Slip): ReactNode {
  const [t, { locale }] = [useMessages(slipMessages), useLocale()];
  return (
    <>
      {slip.isDraft && <Alert severity="info">{t.draft}</Alert>}
      <div>
        <Typography color="textSecondary">{TOTAL_NAMES.net[locale]}</Typography>
        <Typography sx={{ fontSize: 30, fontWeight: 600, lineHeight: 1.3 }}>
          {withSign(slip.net)}
        </Typography>
      </div>
      <Facts
        items={[
          [t.person, [slip.name, slip.staffNo, slip.deptName].filter(Boolean).join(' · ')],
          [t.entity, slip.entityName],
          [t.payDate, slip.payDate],
          [t.account, slip.account],
        ]}
      />
      {LINE_TYPES.map((type) => {
        const [lines, title] = [
          slip.lines.filter((line) => line.type === type),
          LINE_TYPE_NAMES[type][locale],
        ];
        if (lines.length === 0) return null;
        return (
          <section key={type} aria-label={title}>
            <Typography variant="h3" sx={ROW}>
              {title}
              <Box component="span" sx={AMOUNT}>
                {type !== 'figure' && withThousands(sumOf(lines.map(({ amount }) => amount)))}
              </Box>
            </Typography>
            {lines.map((line) => (
              <Line key={line.name} {...line} />
            ))}
          </section>
        );
      })}
      <Typography variant="body2" color="textSecondary">
        {t.hint}
      </Typography>
    </>
  );
}

export function SlipSheet({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const t = useMessages(slipMessages);
  const query = useCall(getSlip, { id }, { quiet: true, staleMs: 0 });
  const save = useAction(() => download(downloadSlip, { id }, { fallbackName: `${t.slip}.pdf` }));
  const button = query.data && (
    <Button
      startIcon={<FileDownloadOutlined />}
      loading={save.isRunning}
      onClick={() => save.run()}
    >
      {t.pdf}
    </Button>
  );
  return (
    <Dialog
      variant="side"
      width={560}
      title={query.data ? t.slipOf(query.data.month) : t.slip}
      actions={button}
      onClose={onClose}
    >
      <Loaded query={query}>{(slip) => <Content {...slip} />}</Loaded>
    </Dialog>
  );
}
