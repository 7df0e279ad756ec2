import { createReadStream } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import type { S3ClientConfig } from '@aws-sdk/client-s3';
import { MB } from '@/lib/common/file-size';
import { CALL_TIMEOUT_MS } from '@/lib/common/paths';
import type { S3Settings } from '@/lib/common/server-process';
import { StartupError } from '../startup-error';
import { explainS3Failure, statusOf } from './s3-failures';
import type { Shelf } from './shelf';
import { StoreFailure } from './store-failure';

const CONNECT_TIMEOUT_MS = 5000;
const TRIES = 3;

const PART_BYTES = 8 * MB;
const MOST_PARTS = 10_000;

function configOf(settings: S3Settings): S3ClientConfig {
  // Downloads go at their readers' pace, so with a limit on sockets they would hold up the rest.
  const agent = { keepAlive: true, maxSockets: Infinity };
  return {
    // With all of these given, the SDK asks no instance metadata and knows no public endpoint.
    endpoint: settings.url,
    region: settings.region,
    credentials: { accessKeyId: settings.accessKey, secretAccessKey: settings.secretKey },
    defaultsMode: 'standard',
    useFipsEndpoint: false,
    useDualstackEndpoint: false,
    forcePathStyle: settings.addressing === 'path',
    // Many stores refuse Amazon's newer checksums. The signature covers each body's SHA-256.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    maxAttempts: TRIES,
    requestHandler: {
      connectionTimeout: CONNECT_TIMEOUT_MS,
      socketTimeout: settings.timeoutSeconds * 1000,
      httpAgent: agent,
      httpsAgent: agent,
    },
  };
}

/** Refuses a store that cannot be used, so that a bad setting stops the start. */
export async function openS3Shelf(settings: S3Settings): Promise<Shelf> {
  const { url, bucket: Bucket, prefix } = settings;
  // The SDK is large, so it loads only where it is used. Its version is one that supports this Node.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  const {
    DeleteObjectCommand,
    GetObjectCommand,
    HeadObjectCommand,
    ListObjectsV2Command,
    S3Client,
  } = await import('@aws-sdk/client-s3');
  const { Upload } = await import('@aws-sdk/lib-storage');
  const client = new S3Client(configOf(settings));
  const place = `${url}/${Bucket}/${prefix}`;
  const at = (blob: string): { Bucket: string; Key: string } => ({ Bucket, Key: prefix + blob });
  const fail = (error: unknown): never => {
    throw explainS3Failure(error, place);
  };

  const listing = await client
    .send(new ListObjectsV2Command({ Bucket, Prefix: prefix, MaxKeys: 1 }))
    .catch((error: unknown) => {
      throw new StartupError(explainS3Failure(error, place).message);
    });
  // Any web server answers 200, and would seem to take every file.
  if (listing.Name === undefined) {
    throw new StartupError(`${url} does not answer as an S3 store does; check HRM_S3_URL.`);
  }

  return {
    place,
    async keep(blob, path) {
      const { size } = await stat(path);
      const Body = createReadStream(path);
      const partSize = Math.max(PART_BYTES, Math.ceil(size / MOST_PARTS));
      const upload = new Upload({ client, params: { ...at(blob), Body }, partSize, queueSize: 2 });
      await upload
        .done()
        .catch(fail)
        .finally(() => Body.destroy());
      await rm(path);
    },
    async read(blob, range) {
      const Range = range && `bytes=${range.start}-${range.end}`;
      const reply = await client.send(new GetObjectCommand({ ...at(blob), Range })).catch(fail);
      const body = reply.Body as IncomingMessage;
      if (range && !reply.ContentRange) {
        body.destroy();
        throw new StoreFailure('misconfigured', `The file store ${place} ignores Range headers.`);
      }
      // From here on, silence may be the reader's, as when a recording is paused.
      if (!body.complete) body.setTimeout(CALL_TIMEOUT_MS);
      return body;
    },
    sizeOf: (blob) =>
      client.send(new HeadObjectCommand(at(blob))).then(
        ({ ContentLength }) => ContentLength,
        (error: unknown) => (statusOf(error) === 404 ? undefined : fail(error)),
      ),
    async remove(blob) {
      await client.send(new DeleteObjectCommand(at(blob))).catch(fail);
    },
  };
}
