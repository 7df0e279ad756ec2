// The key lives as long as the browser's tab, and is never put in an address.
import { useSyncExternalStore } from 'react';
import { neverChanges } from '@/components/ui/never-changes';

type Secret = 'token' | 'key';

export function keepAccess(secrets: Record<Secret, string>): void {
  for (const [name, value] of Object.entries(secrets))
    sessionStorage.setItem(`hrm-entry-${name}`, value);
}

/** '' when there is none, and nothing until the page's script has run. */
export function useSecret(name: Secret): string | undefined {
  return useSyncExternalStore(
    neverChanges,
    () => sessionStorage.getItem(`hrm-entry-${name}`) ?? '',
    () => undefined,
  );
}
