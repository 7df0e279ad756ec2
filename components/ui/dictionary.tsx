import type { ReactNode } from 'react';
import type { Read } from '@/lib/contract/call';
import { getDictionary, type dictEntry } from '@/lib/contract/dictionaries';
import type { Option } from './select';
import { Tag } from './tag';
import type { Tone } from './theme';
import { useCall } from './use-call';

const FRESH_MS = 10 * 60_000;

const TONES: Record<string, Tone> = {
  primary: 'primary',
  success: 'success',
  info: 'info',
  warning: 'warning',
  danger: 'error',
};

function useDictionary(type: string): Read<typeof dictEntry>[] | undefined {
  const { data, isError } = useCall(getDictionary, { type }, { staleMs: FRESH_MS });
  return data ?? (isError ? [] : undefined);
}

export function useDictionaryOptions(type: string): Option[] {
  const entries = useDictionary(type) ?? [];
  return entries.map((entry) => ({ value: entry.dictValue, label: entry.dictLabel }));
}

/** A value in its dictionary's words and colour. One that the dictionary lacks is shown as it is. */
export function DictionaryTag(props: { type: string; value: string | number }): ReactNode {
  const entries = useDictionary(props.type);
  if (!entries) return null;
  const entry = entries.find(({ dictValue }) => dictValue === String(props.value));
  if (!entry) return props.value;
  return <EntryTag {...entry} />;
}

export function EntryTag(entry: {
  dictLabel: string;
  listClass: string;
  cssClass?: string;
}): ReactNode {
  const tone = TONES[entry.listClass];
  const label = tone ? <Tag tone={tone}>{entry.dictLabel}</Tag> : entry.dictLabel;
  return entry.cssClass ? <span className={entry.cssClass}>{label}</span> : label;
}
