import type { ReactNode } from 'react';
import { remoteAddress } from '@/lib/common/remote-files';
import { getSignedAddress } from '@/lib/contract/storage';
import { usePortal } from '../portal';
import { Loaded } from '../states';
import { useCall } from '../use-call';
import { serviceAddress } from './service-address';

/** The service is on another origin, which the settings see to, so its scripts reach nothing of ours. */
const SANDBOX = 'allow-scripts allow-same-origin';

/** The service fetches the file itself, without a session, and so gets a signed address. */
export function ServicePreview({ href, name }: { href: string; name: string }): ReactNode {
  const { previewUrl = '' } = usePortal();
  const key = /\/storage\/file\/(\w+)\//.exec(href)?.[1];
  const signed = useCall(
    getSignedAddress,
    { id: key ?? '' },
    { enabled: Boolean(key), once: true, quiet: true },
  );
  const uniqueName = key && key + (/\.\w+$/.exec(name)?.[0] ?? '');
  const frame = (url: string): ReactNode => (
    <iframe
      title={name}
      sandbox={SANDBOX}
      referrerPolicy="no-referrer"
      src={serviceAddress(previewUrl, url, uniqueName)}
      style={{ flex: 1, width: '100%', border: 0, background: '#fff' }}
    />
  );
  return key ? (
    <Loaded query={signed}>{frame}</Loaded>
  ) : (
    frame(remoteAddress(href) ?? location.origin + href)
  );
}
