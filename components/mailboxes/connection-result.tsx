import Alert from '@mui/material/Alert';
import { useEffect, useRef, type ReactNode } from 'react';
import type { Read } from '@/lib/contract/call';
import type { connectionResult } from '@/lib/contract/mail-server';

export type Connection = Read<typeof connectionResult>;

export function ConnectionResult({ result }: { result?: Connection }): ReactNode {
  const alert = useRef<HTMLDivElement>(null);
  useEffect(() => {
    alert.current?.scrollIntoView({ block: 'nearest' });
  }, [result]);
  return (
    result && (
      <Alert ref={alert} severity={result.ok ? 'success' : 'error'}>
        {result.message}
      </Alert>
    )
  );
}
