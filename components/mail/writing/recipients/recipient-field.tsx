import Box from '@mui/material/Box';
import Link from '@mui/material/Link';
import type { ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import { useConfirm } from '@/components/ui/confirm';
import { Field } from '@/components/ui/form/field';
import { useMessages } from '@/components/ui/locale';
import { TagInput } from '@/components/ui/tag-input';
import { useAction, useCall, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { isOffered } from '@/lib/client/availability';
import { isMailAddress, mergeAddresses, splitPastedAddresses } from '@/lib/common/mail-address';
import {
  clearUnusableMark,
  listKnownAddresses,
  listUnusableAddresses,
} from '@/lib/contract/mail-contacts';
import { recipientMessages } from './messages';
import { suggestAddresses } from './suggest';
import { useRecipientRules } from './use-recipient-rules';

const MOST_EXPLAINED = 3;
const BOOK_GOOD_FOR_MS = 5 * 60_000;

interface RedNotesProps {
  addresses: string[];
  onRemove: () => void;
  onCleared: () => void;
}

function RedNotes({ addresses, onRemove, onCleared }: RedNotesProps): ReactNode {
  const t = useMessages(recipientMessages);
  const { faultOf } = useRecipientRules();
  const confirm = useConfirm();
  const refresh = useRefresh();
  const clear = useAction(async (address: string) => {
    const question = { title: t.clearTitle(address), detail: t.clearDetail, action: t.clear };
    if (!(await confirm(question))) return;
    await api(clearUnusableMark, { address });
    await refresh(listUnusableAddresses);
    onCleared();
  });
  const action = (label: string, onClick: () => void): ReactNode => (
    <Link component="button" type="button" onClick={onClick} sx={{ ml: 1, font: 'inherit' }}>
      {label}
    </Link>
  );

  return (
    <Box sx={{ mt: 0.5, fontSize: 12, color: 'text.secondary', overflowWrap: 'anywhere' }}>
      <Box sx={{ color: 'error.main' }}>
        {t.redNote}
        {action(t.removeRed, onRemove)}
      </Box>
      {addresses.slice(0, MOST_EXPLAINED).map((address) => (
        <div key={address}>
          {address} · {faultOf(address)}
          {isMailAddress(address) &&
            isOffered(clearUnusableMark) &&
            action(t.stillWorks, () => clear.run(address))}
        </div>
      ))}
      {addresses.length > MOST_EXPLAINED && t.more(addresses.length - MOST_EXPLAINED)}
    </Box>
  );
}

export interface RecipientFieldProps {
  /** The form's list of addresses. Its rule comes from `useRecipientRules`. */
  name: string;
  label: string;
  hint?: string;
  autoFocus?: boolean;
  onFocus?: () => void;
}

/** Addresses as tags, with suggestions. Those that can't be used are red, and it says why. */
export function RecipientField({ name, label, hint, ...input }: RecipientFieldProps): ReactNode {
  const t = useMessages(recipientMessages);
  const { clearErrors } = useFormContext();
  const { faultOf } = useRecipientRules();
  const book = useCall(listKnownAddresses, {}, { quiet: true, staleMs: BOOK_GOOD_FOR_MS }).data;
  return (
    <Field<string[]> name={name} label={label} hint={hint}>
      {({ value, onChange, ...control }) => {
        const chosen = new Set(value.map((address) => address.toLowerCase()));
        const isWanted = (address: string): boolean =>
          !chosen.has(address.toLowerCase()) && !faultOf(address);
        const red = value.filter(faultOf);
        return (
          <div>
            <TagInput
              {...control}
              {...input}
              value={value}
              onChange={(addresses) => onChange(mergeAddresses(addresses))}
              placeholder={t.hint}
              split={splitPastedAddresses}
              separators={/[;；]/}
              isValid={(address) => !faultOf(address)}
              suggest={(text) => (book ? suggestAddresses(book, text, isWanted) : [])}
              // If the message went only on blur, Send would move from under the pointer mid-click.
              onInput={() => clearErrors(name)}
            />
            {red.length > 0 && (
              <RedNotes
                addresses={red}
                onRemove={() => onChange(value.filter((address) => !faultOf(address)))}
                onCleared={() => clearErrors(name)}
              />
            )}
          </div>
        );
      }}
    </Field>
  );
}
