import Alert from '@mui/material/Alert';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { SelectField } from '@/components/ui/form/choice-fields';
import { useMessages } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import type { ReplyOf } from '@/lib/contract/call';
import { getClaimForm, type ClaimType } from '@/lib/contract/claims';
import { claimMessages } from '../messages';
import { applyMessages } from './messages';

/** `id` is that of a returned request, which sending the form resubmits. */
export type Start = ReplyOf<typeof getClaimForm> & { id?: string };

export function WithStart(props: {
  type: ClaimType;
  children: (start: Start) => ReactNode;
}): ReactNode {
  const fromId = useRoute().query.get('from') ?? undefined;
  const query = useCall(getClaimForm, { type: props.type, fromId }, { once: true, quiet: true });
  return (
    <Loaded query={query}>
      {(start) =>
        props.children({ ...start, id: start.from?.state === 'returned' ? fromId : undefined })
      }
    </Loaded>
  );
}

export function firstEntityId({ entities, entityId, from }: Start): string | null {
  const wanted = from?.entityId ?? entityId;
  return entities.find(({ id }) => id === wanted || entities.length === 1)?.id ?? null;
}

export function useEntity({ entities }: Start): Start['entities'][number] | undefined {
  const entityId: unknown = useWatch({ name: 'entityId' });
  return entities.find(({ id }) => id === entityId);
}

export function EntityField({ start, label }: { start: Start; label: string }): ReactNode {
  const [t, code] = [useMessages(claimMessages), useEntity(start)?.code];
  return (
    start.entities.length > 0 && (
      <SelectField
        name="entityId"
        label={label}
        hint={code ? `${t.taxNumber} ${code}` : undefined}
        options={start.entities.map(({ id, name }) => ({ value: id, label: name }))}
        required
      />
    )
  );
}

export function AccountWarning({ hasAccount }: Start): ReactNode {
  const t = useMessages(applyMessages);
  return !hasAccount && <Alert severity="warning">{t.noAccount}</Alert>;
}
