import { useMemo, useState, type ReactNode } from 'react';
import { isOffered } from '@/lib/client/availability';
import type { Read } from '@/lib/contract/call';
import { findPeople } from '@/lib/contract/directory';
import type { person } from '@/lib/contract/fields';
import { MOST_SHOWN, Picker, type Choice, type PickerInput, type PickerProps } from './picker';
import { useCall } from './use-call';

type Person = Read<typeof person>;

export interface UserPickerProps
  extends PickerInput, Pick<PickerProps, 'value' | 'onChange' | 'multiple'> {
  /** The people already in `value`, who may have left since and so are in no list. */
  known?: Person[];
  /** For a caller that must show the chosen people's names elsewhere. */
  onPick?: (people: Person[]) => void;
}

const FRESH_MS = 60_000;

export function UserPicker({ known, onChange, onPick, ...picker }: UserPickerProps): ReactNode {
  const [keyword, setKeyword] = useState('');
  const [picked, setPicked] = useState(known ?? []);
  const everyone = useCall(findPeople, { limit: MOST_SHOWN }, { staleMs: FRESH_MS });
  // The server also searches login names, and the people beyond its first page.
  const search = useCall(
    findPeople,
    { keyword, limit: MOST_SHOWN },
    { enabled: keyword !== '', staleMs: FRESH_MS },
  );
  const found = keyword ? search.data?.list : undefined;
  const ignoredKeyword =
    !isOffered({ bundledOnly: true }) && found?.length === everyone.data?.list.length;

  const base = useMemo(
    () => [...(everyone.data?.list ?? []), ...picked].map(toChoice),
    [everyone.data, picked],
  );
  const byId = new Map<string, Choice>();
  for (const choice of [...base, ...(found ?? []).map(toChoice)]) {
    if (!byId.has(choice.id)) byId.set(choice.id, choice);
  }

  return (
    <Picker
      {...picker}
      choices={[...byId.values()]}
      isLoading={everyone.isLoading || search.isLoading}
      onSearch={(text) => setKeyword(text.slice(0, 64))}
      isFiltered={({ id }) => !ignoredKeyword && Boolean(found?.some((one) => one.id === id))}
      onChange={(ids) => {
        setPicked([...picked, ...(found ?? []).filter(({ id }) => ids.includes(id))]);
        onPick?.(ids.flatMap((id) => byId.get(id) ?? []));
        onChange(ids);
      }}
    />
  );
}

function toChoice({ id, name, deptName }: Person): Choice {
  return { id, name, note: deptName };
}
