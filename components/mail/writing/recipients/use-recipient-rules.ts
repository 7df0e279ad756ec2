import { useMemo } from 'react';
import * as z from 'zod';
import { useMessages } from '@/components/ui/locale';
import { useCall } from '@/components/ui/use-call';
import type { Text } from '@/lib/common/locale';
import { isMailAddress, MAX_RECIPIENTS } from '@/lib/common/mail-address';
import { rule } from '@/lib/contract/fields';
import { listUnusableAddresses } from '@/lib/contract/mail-contacts';
import { recipientMessages } from './messages';

export interface RecipientRules {
  /** Why an address can't be used, if it can't. */
  faultOf: (address: string) => string | undefined;
  /** For a form's schema. Each is a list of addresses, and `to` needs at least one. */
  to: z.ZodType<string[]>;
  cc: z.ZodType<string[]>;
}

const { zh, en } = recipientMessages;
const TOO_MANY: Text = { zh: zh.tooMany(MAX_RECIPIENTS), en: en.tooMany(MAX_RECIPIENTS) };

export function useRecipientRules(): RecipientRules {
  const t = useMessages(recipientMessages);
  const marks = useCall(listUnusableAddresses, {}, { quiet: true }).data;
  return useMemo(() => {
    const reasons = new Map(marks?.list.map((address) => [address.toLowerCase(), t.marked]));
    marks?.reasons?.forEach(({ address, reason }) => reasons.set(address.toLowerCase(), reason));
    const faultOf = (address: string): string | undefined =>
      isMailAddress(address) ? reasons.get(address.toLowerCase()) : t.malformed;
    const cc = z
      .array(z.string())
      .refine((list) => list.length <= MAX_RECIPIENTS, rule(TOO_MANY))
      .refine((list) => !list.some(faultOf), rule({ zh: zh.unusable, en: en.unusable }));
    const to = cc.refine((list) => list.length > 0, rule({ zh: zh.none, en: en.none }));
    return { faultOf, to, cc };
  }, [marks, t]);
}
