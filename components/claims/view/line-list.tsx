import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import ButtonBase from '@mui/material/ButtonBase';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { FormRow } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { Tag } from '@/components/ui/tag';
import { BORDER, FOCUS_RING, tint } from '@/components/ui/theme';
import { FileList } from '@/components/ui/upload/file-list';
import { withSign } from '@/lib/common/money';
import { isOver } from '@/lib/contract/claim-rules';
import { claimMessages } from '../messages';
import { Money, type Detail } from '../parts';
import { viewMessages } from './messages';

type Line = Detail['lines'][number];

interface LineListProps {
  claim: Detail;
  mayCut: boolean;
  /** The line whose invoice stands beside the list. None where there is no room for that. */
  shownAt?: number;
  onShow: (at: number) => void;
}

const LIST = {
  m: 0,
  p: 0,
  listStyle: 'none',
  border: BORDER,
  borderRadius: 1.5,
  overflow: 'hidden',
};
const ITEM = {
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 1fr)',
  gap: 1,
  p: 1.25,
  '& + &': { borderTop: BORDER },
};
const WORDS = {
  flex: 1,
  display: 'block',
  minWidth: 0,
  font: 'inherit',
  textAlign: 'start',
  overflowWrap: 'anywhere',
};

export function useParticulars(): (line: Line) => string {
  const t = useMessages(claimMessages);
  return ({ unit, quantity, city, description }) => {
    const count =
      unit !== 'line' && { night: t.nights, day: t.daysOf, person: t.people }[unit](quantity);
    return [city, count, description].filter(Boolean).join(' · ');
  };
}

function Words({ line }: { line: Line }): ReactNode {
  const [t, particularsOf] = [useMessages(claimMessages), useParticulars()];
  const invoice = [line.invoiceCode, line.invoiceNo].filter(Boolean).join(' ');
  return (
    <>
      <span translate="no">
        <b>{line.categoryName}</b> {particularsOf(line)}
      </span>
      <Typography component="span" variant="body2" color="textSecondary" sx={{ display: 'block' }}>
        {[line.day, invoice].filter(Boolean).join(' · ')}{' '}
        {isOver(line.amount, line.allowed) && (
          <Tag tone="warning">
            {t.overLimit} · {t.limit(withSign(line.allowed))}
          </Tag>
        )}
      </Typography>
    </>
  );
}

function Item({
  line,
  at,
  mayCut,
  shownAt,
  onShow,
}: LineListProps & { line: Line; at: number }): ReactNode {
  const [t, own] = [useMessages(claimMessages), useMessages(viewMessages)];
  const isCut = line.approved !== line.amount;
  const [isCutting, setCutting] = useState(isCut);
  const startCut = (): void => {
    setCutting(true);
    onShow(at);
  };
  return (
    <Box
      component="li"
      sx={{ ...ITEM, bgcolor: shownAt === at ? tint('primary', 0.06) : undefined }}
    >
      <Box sx={{ display: 'flex', alignItems: 'start', gap: 1.5 }}>
        {shownAt === undefined ? (
          <Box sx={WORDS}>
            <Words line={line} />
          </Box>
        ) : (
          <ButtonBase
            title={own.showInvoice(at + 1)}
            aria-pressed={shownAt === at}
            onClick={() => onShow(at)}
            sx={{ ...WORDS, userSelect: 'text', '&:focus-visible': FOCUS_RING }}
          >
            <Words line={line} />
          </ButtonBase>
        )}
        <Box
          sx={{ fontWeight: 600, textDecoration: isCut && !mayCut ? 'line-through' : undefined }}
        >
          <Money amount={line.amount} />
        </Box>
        {mayCut && !isCutting && (
          <Button size="small" onClick={startCut}>
            {own.cut}
          </Button>
        )}
      </Box>
      {shownAt === undefined && <FileList label={t.invoice} files={line.files} />}
      {mayCut && isCutting && (
        <FormRow columns="120px 1fr">
          <TextField
            name={`lines.${at}.approved`}
            label={t.approved}
            inputMode="decimal"
            autoFocus={!isCut}
          />
          <TextField name={`lines.${at}.cutReason`} label={own.cutReason} />
        </FormRow>
      )}
      {isCut && !mayCut && (
        <Typography variant="body2" color="error">
          {own.cutTo(withSign(line.approved), line.cutReason)}
        </Typography>
      )}
    </Box>
  );
}

export function LineList(props: LineListProps): ReactNode {
  const t = useMessages(claimMessages);
  const { lines } = props.claim;
  return (
    lines.length > 0 && (
      <Box component="ol" aria-label={t.expenses} sx={LIST}>
        {lines.map((line, at) => (
          <Item key={line.id} {...props} line={line} at={at} />
        ))}
      </Box>
    )
  );
}
