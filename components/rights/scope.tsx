import type { ReactNode } from 'react';
import { useLocale } from '@/components/ui/locale';
import type { Read } from '@/lib/contract/call';
import { SCOPE_NAMES, type roleSummary } from '@/lib/contract/roles';

export type RoleSummary = Read<typeof roleSummary>;

/** Words how far a role reaches: its scope, or its chosen departments by name. */
export function useScopeText(): (role: RoleSummary) => string {
  const { locale } = useLocale();
  return ({ dataScope, deptNames }) =>
    deptNames.join(locale === 'zh' ? '、' : ', ') || SCOPE_NAMES[dataScope][locale];
}

export function Scope({ of }: { of: RoleSummary }): ReactNode {
  const text = useScopeText()(of);
  return <span translate={of.deptNames.length > 0 ? 'no' : undefined}>{text}</span>;
}
