import { StoreFailure } from './store-failure';

interface S3Error extends NodeJS.ErrnoException {
  $metadata?: { httpStatusCode?: number };
}

/** By the store's code for what it refused. */
const ADVICE: Record<string, string> = {
  NoSuchBucket: 'create the bucket, or correct HRM_S3_BUCKET',
  InvalidAccessKeyId: 'check HRM_S3_ACCESS_KEY',
  SignatureDoesNotMatch: 'check HRM_S3_SECRET_KEY',
  AuthorizationHeaderMalformed: 'check HRM_S3_REGION',
  PermanentRedirect: 'check HRM_S3_URL and HRM_S3_REGION',
  RequestTimeTooSkewed: "set this machine's clock",
  AccessDenied: 'HRM_S3_ACCESS_KEY must be allowed to list, read, write and delete in the bucket',
};

export function statusOf(error: unknown): number | undefined {
  return (error as S3Error).$metadata?.httpStatusCode;
}

export function explainS3Failure(error: unknown, place: string): StoreFailure {
  const { name, code, message } = error as S3Error;
  const status = statusOf(error);
  const store = `The file store ${place}`;
  if (status === undefined) {
    const cause = code ?? (name === 'TimeoutError' ? 'it does not answer' : message);
    return new StoreFailure(
      'down',
      `${store} cannot be reached (${cause}); check it, and HRM_S3_URL.`,
    );
  }
  const answer =
    name === 'Unknown' || name === 'Error' ? `HTTP ${status}` : `${name}, HTTP ${status}`;
  if (name === 'NoSuchKey') return new StoreFailure('lost', `${store} has lost a file.`);
  if (status === 507 || /Quota|StorageFull|InsufficientCapacity/.test(name)) {
    return new StoreFailure('full', `${store} is full (${answer}).`);
  }
  if (status === 429 || status > 501) {
    return new StoreFailure('down', `${store} is busy or down (${answer}).`);
  }
  // This is all that SeaweedFS says when it has no room.
  if (status === 500) {
    return new StoreFailure('failing', `${store} failed (${answer}); it may be full.`);
  }
  const advice =
    ADVICE[name] ?? 'check that HRM_S3_URL is an S3 store, and the other HRM_S3 settings';
  return new StoreFailure('misconfigured', `${store} refused (${answer}); ${advice}.`);
}
