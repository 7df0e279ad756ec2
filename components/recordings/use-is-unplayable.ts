import { useEffect, useState } from 'react';
import { fileHref } from '@/lib/client/download';

/** Voice recorders often save ADPCM in a WAV file, which is valid audio that no browser decodes. */
export function useIsUnplayable(url: string | undefined): boolean {
  const [failedUrl, setFailedUrl] = useState<string>();
  useEffect(() => {
    const src = url && fileHref(url);
    if (!src) return;
    const audio = Object.assign(new Audio(), { preload: 'metadata', src });
    audio.onerror = () => setFailedUrl(url);
    return () => {
      audio.onerror = null;
      audio.removeAttribute('src');
      audio.load();
    };
  }, [url]);
  return url !== undefined && failedUrl === url;
}
