import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { CreateBucketCommand, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import type { S3Settings } from '@/lib/common/server-process';
import { startDaemon } from './daemon';
import { eventually, freePort } from './network';
import { findSeaweed } from './parts';

export type S3Store = Awaited<ReturnType<typeof startS3Store>>;

const BUCKET = 'hrm';
const KEYS = { accessKey: 'test-access-key', secretKey: 'test-secret-key' };
const READER_KEYS = { accessKey: 'reader-access-key', secretKey: 'reader-secret-key' };

/** SeaweedFS on loopback, with telemetry off. It has one bucket, `hrm`. */
export async function startS3Store() {
  const folder = mkdtempSync(path.join(tmpdir(), 'hrm-s3-'));
  const identities = [
    { name: 'hrm', credentials: [KEYS], actions: ['Admin', 'Read', 'Write', 'List'] },
    { name: 'reader', credentials: [READER_KEYS], actions: ['Read', 'List'] },
  ];
  writeFileSync(path.join(folder, 's3.json'), JSON.stringify({ identities }));

  const names = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [
    `${part}.port`,
    `${part}.port.grpc`,
  ]);
  const ports = await Promise.all(names.map(freePort));
  const [port, , masterPort, masterGrpcPort] = ports;
  const daemon = startDaemon(
    [
      findSeaweed()!,
      `-logdir=${folder}`,
      'server',
      `-dir=${folder}`,
      '-ip=127.0.0.1',
      '-ip.bind=127.0.0.1',
      '-master.telemetry=false',
      '-master.peers=none',
      '-volume.max=30',
      '-volume.minFreeSpace=0',
      '-s3',
      `-s3.config=${folder}/s3.json`,
      '-s3.port.iceberg=0',
      `-s3.localSocket=${folder}/s3.sock`,
      `-filer.localSocket=${folder}/filer.sock`,
      ...ports.map((one, index) => `-${names[index]}=${one}`),
    ],
    { stopSignal: 'KILL' },
  );

  const url = `http://127.0.0.1:${port}`;
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  const client = new S3Client({
    endpoint: url,
    region: 'us-east-1',
    credentials: { accessKeyId: KEYS.accessKey, secretAccessKey: KEYS.secretKey },
    defaultsMode: 'standard',
    forcePathStyle: true,
    maxAttempts: 1,
  });
  async function stop() {
    client.destroy();
    await daemon.stop();
    rmSync(folder, { recursive: true, force: true });
    // It has no setting for where these go.
    for (const [index, one] of ports.entries()) {
      const [part, , kind] = names[index]!.split('.');
      if (kind) rmSync(`/tmp/seaweedfs-${part}-grpc-${one}.sock`, { force: true });
    }
  }

  const succeeds = (attempt: () => Promise<unknown>) =>
    eventually('SeaweedFS', () => {
      daemon.assertRunning();
      return attempt().catch(() => false);
    });
  try {
    await succeeds(() => client.send(new CreateBucketCommand({ Bucket: BUCKET })));
    // It answers some seconds before it can take a file of this size.
    const first = { Bucket: BUCKET, Key: 'first', Body: randomBytes(2_000_000) };
    await succeeds(() => client.send(new PutObjectCommand(first)));
  } catch (error) {
    await stop();
    throw error;
  }

  async function setQuota(change: string) {
    const master = `-master=127.0.0.1:${masterPort}.${masterGrpcPort}`;
    const shell = promisify(execFile)(findSeaweed()!, ['shell', master], { cwd: folder });
    const commands = [
      `s3.bucket.quota -name=${BUCKET} ${change}`,
      's3.bucket.quota.enforce -apply',
    ];
    shell.child.stdin!.end(`lock\n${commands.join('\n')}\nunlock\n`);
    await shell;
  }

  return {
    /** Gives the bucket a quota that it is already over, for the work. */
    async whileFull<T>(work: () => Promise<T>) {
      await setQuota('-op=set -sizeMB=1');
      return work().finally(() => setQuota('-op=set -sizeMB=100000'));
    },
    port: port!,
    client,
    /** May list and read, and nothing else. */
    readerKeys: READER_KEYS,
    settings: (prefix: string): S3Settings => ({
      url,
      bucket: BUCKET,
      prefix,
      region: 'us-east-1',
      addressing: 'path',
      timeoutSeconds: 30,
      ...KEYS,
    }),
    stop,
  };
}
