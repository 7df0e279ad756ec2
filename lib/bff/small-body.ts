import { Refusal } from './replies';

/** For the few bodies that the portal reads itself: credentials, an address, a log record. */
const MAX_BODY_BYTES = 64 * 1024;

export async function readSmallBody(request: Request): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Cancelling the stream would cut the connection before the refusal is sent.
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new Refusal('tooLarge');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** An empty body counts as an empty object. */
export async function readJsonBody(request: Request): Promise<Record<string, unknown>> {
  const body = parseObject((await readSmallBody(request)) || '{}');
  if (!body) throw new Refusal('badBody');
  return body;
}
