import InputBase from '@mui/material/InputBase';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { isComposing } from '@/components/ui/keyboard';
import { BORDER } from '@/components/ui/theme';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { api } from '@/lib/client/api';
import { saveEntry } from '@/lib/contract/pay-runs';
import { useRefreshRuns, type Run, type RunPerson } from './parts';

const LOOK = {
  width: '100%',
  height: 28,
  px: 0.75,
  verticalAlign: 'middle',
  border: BORDER,
  borderRadius: 1,
  font: 'inherit',
  '& input': { p: 0, textAlign: 'end' },
  '&.Mui-focused': { borderColor: 'primary.main' },
  '&.Mui-error': { borderColor: 'error.main', color: 'error.main' },
};

const STEPS: Record<string, number> = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

interface Props {
  run: Run;
  person: RunPerson;
  field: Run['fields'][number];
}

/** Saved when it is left. Enter and the arrows move along its column, as in a spreadsheet. */
export function EntryCell({ run, person, field: { key, label } }: Props): ReactNode {
  const refresh = useRefreshRuns();
  const stored = person.values[key] ?? '';
  const [draft, setDraft] = useState<{ text: string; was: string; hasFailed?: boolean }>();
  useUnsavedWork(draft !== undefined);

  const save = async (): Promise<void> => {
    if (!draft || draft.hasFailed) return;
    const entry = {
      id: run.id,
      userId: person.id,
      values: { [key]: draft.text },
      was: { [key]: draft.was },
    };
    const hasFailed = await api(saveEntry, entry).then(
      () => false,
      () => true,
    );
    await refresh();
    setDraft((now) => (now !== draft ? now : hasFailed ? { ...draft, hasFailed } : undefined));
  };

  const onKeyDown = (event: KeyboardEvent<HTMLInputElement | HTMLTextAreaElement>): void => {
    event.stopPropagation();
    if (isComposing(event)) return;
    if (event.key === 'Escape') setDraft(undefined);
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const table = event.currentTarget.closest('[role=grid], [role=table]');
    const column = [...(table?.querySelectorAll<HTMLElement>(`[data-entry="${key}"]`) ?? [])];
    const next = column[column.indexOf(event.currentTarget) + step];
    if (next) next.focus();
    else event.currentTarget.blur();
  };

  return (
    <InputBase
      value={draft?.text ?? stored}
      error={draft?.hasFailed}
      autoComplete="off"
      inputProps={{ 'aria-label': `${person.name} ${label}`, 'data-entry': key, onKeyDown }}
      onChange={({ target }) =>
        setDraft({ text: target.value, was: draft && !draft.hasFailed ? draft.was : stored })
      }
      onFocus={({ target }) => target.select()}
      onBlur={() => void save()}
      onClick={(event) => event.stopPropagation()}
      sx={LOOK}
    />
  );
}
