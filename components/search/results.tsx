import Box from '@mui/material/Box';
import {
  useEffect,
  useImperativeHandle,
  useState,
  type KeyboardEvent,
  type ReactNode,
  type Ref,
} from 'react';
import { useMessages } from '@/components/ui/locale';
import { useNavigate } from '@/components/ui/route';
import { BORDER } from '@/components/ui/theme';
import { copyText } from '@/lib/client/clipboard';
import { showMessage } from '@/lib/client/notices';
import { HitOption } from './hit-option';
import { searchMessages } from './messages';
import { useFindings, type Hit } from './use-findings';

interface ResultsProps {
  id: string;
  text: string;
  /** Takes the keys pressed in the box, which keeps the focus. */
  keys: Ref<(event: KeyboardEvent) => void>;
  onActive: (optionId: string | undefined) => void;
  onClose: () => void;
}

const note = { fontSize: 12, color: 'text.secondary' };

function useChoose(onClose: () => void): (hit: Hit) => void {
  const t = useMessages(searchMessages);
  const navigate = useNavigate();
  return ({ link, external, copy }) => {
    if (link) navigate(link);
    else if (external) window.open(external, '_blank', 'noreferrer');
    else if (copy) {
      void copyText(copy).then((isCopied) =>
        isCopied ? showMessage('success', t.copied(copy)) : showMessage('error', t.notCopied(copy)),
      );
    } else return;
    onClose();
  };
}

export function Results({ id, text, keys, onActive, onClose }: ResultsProps): ReactNode {
  const t = useMessages(searchMessages);
  const choose = useChoose(onClose);
  const { groups, isSearching, hasFailed } = useFindings(text);
  const optionId = (groupKey: string, index: number): string => `${id}-${groupKey}-${index}`;
  const options = groups.flatMap(({ key, hits }) =>
    hits.map((hit, index) => ({ id: optionId(key, index), hit })),
  );

  // Kept by id, so that hits which arrive late don't move the choice; new words start at the top.
  const [pointed, setPointed] = useState<{ text: string; id?: string }>();
  const position = Math.max(
    0,
    options.findIndex((option) => pointed?.text === text && option.id === pointed.id),
  );
  const active = options[position];
  const activeId = active?.id;
  useEffect(() => onActive(activeId), [onActive, activeId]);

  useImperativeHandle(keys, () => (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!active || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step) setPointed({ text, id: options.at((position + step) % options.length)?.id });
    else choose(active.hit);
  });

  const status = (isSearching && t.searching) || (hasFailed && t.failed) || (!active && t.nothing);
  return (
    <>
      <Box
        id={id}
        role="listbox"
        aria-label={t.results}
        hidden={!active}
        tabIndex={-1}
        onMouseDown={(event) => event.preventDefault()}
        sx={{ overflowY: 'auto', px: 0.75, pb: 0.75, borderTop: BORDER }}
      >
        {groups.map(({ key, label, hits }) => (
          <div key={key} role="group" aria-label={label}>
            <Box aria-hidden sx={{ ...note, px: 1.25, pt: 1.25, pb: 0.5 }}>
              {label}
            </Box>
            {hits.map((hit, index) => (
              <HitOption
                key={index}
                id={optionId(key, index)}
                hit={hit}
                isActive={optionId(key, index) === activeId}
                onPoint={() => setPointed({ text, id: optionId(key, index) })}
                onChoose={() => choose(hit)}
              />
            ))}
          </div>
        ))}
      </Box>
      <Box
        sx={{
          ...note,
          display: { xs: status ? 'flex' : 'none', sm: 'flex' },
          justifyContent: 'space-between',
          px: 2,
          py: 1,
          borderTop: BORDER,
        }}
      >
        <span role="status">{status}</span>
        <Box sx={{ display: { xs: 'none', sm: 'block' } }}>{t.keys}</Box>
      </Box>
    </>
  );
}
