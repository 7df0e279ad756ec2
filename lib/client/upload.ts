import { CALL_TIMEOUT_MS } from '@/lib/common/paths';
import type { Call, ReplyOf, RequestOf } from '@/lib/contract/call';
import { readReply } from '@/lib/contract/read-reply';
import { asEnvelope, openEnvelope, transportError } from './outcome';
import { flatten } from '@/lib/contract/place-fields';
import { targetOf } from './request';

export interface UploadOptions {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?: (fraction: number) => void;
}

/** Uses XMLHttpRequest, since `fetch` can't tell how much has been sent. */
function post(call: Call, request: object, file: File, options: UploadOptions): Promise<unknown> {
  const { url, headers, fields = {} } = targetOf(call, request, {});
  const form = new FormData();
  // Fields go first, so that the server can refuse before the file has arrived.
  flatten(fields).forEach((value, name) => form.append(name, value));
  form.append('file', file);

  return new Promise((resolve, reject) => {
    options.signal?.throwIfAborted();
    const xhr = new XMLHttpRequest();
    const fail = (cause: 'network' | 'timeout' | number): void =>
      reject(transportError(cause, { background: true }));
    xhr.open(call.method, url);
    Object.entries(headers).forEach(([name, value]) => xhr.setRequestHeader(name, value));
    xhr.responseType = 'json';
    xhr.timeout = CALL_TIMEOUT_MS;
    xhr.upload.onprogress = ({ loaded, total }) => options.onProgress?.(total && loaded / total);
    xhr.onload = () => {
      const isOk = xhr.status < 300 && xhr.response !== null;
      if (isOk || asEnvelope(xhr.response)) resolve(xhr.response);
      else fail(xhr.status);
    };
    xhr.onerror = () => fail('network');
    xhr.ontimeout = () => fail('timeout');
    xhr.onabort = () => reject(new DOMException('The upload was cancelled', 'AbortError'));
    options.signal?.addEventListener('abort', () => xhr.abort());
    xhr.send(form);
  });
}

/** Sends one file. The caller words a failure, because it knows which file it was. */
export async function upload<C extends Call>(
  call: C,
  request: RequestOf<C>,
  file: File,
  options: UploadOptions = {},
): Promise<ReplyOf<C>> {
  const body = await post(call, request, file, options);
  // Some servers answer an upload with `{ data }` and no errno.
  const envelope = asEnvelope(body) ?? { ...(body as object), errno: 0 };
  return readReply<C['reply']>(call.reply, openEnvelope(envelope, { quiet: true }));
}
