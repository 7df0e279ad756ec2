import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { eventually } from './network';

export const DEMO_PASSWORD = 'password-for-tests';

const HRM = [process.execPath, fileURLToPath(new URL('../bin/hrm.mjs', import.meta.url))];

/** Long enough for the build, which the first start after a change has to make. */
export const START_TIMEOUT_MS = 600_000;

export interface Command {
  process: ChildProcess;
  /** Its working folder. The data folder is `data` inside it. */
  folder: string;
  /** All that it has printed. */
  output(): string;
  /** What it has printed to standard error. */
  errors(): string;
  exitCode: Promise<number | null>;
  /** Ends it if it runs, and removes the folder. */
  stop(): Promise<void>;
}

export interface Service extends Command {
  origin: string;
}

export interface CommandOptions {
  env?: Record<string, string>;
  /** What to run in place of this checkout's `hrm`. */
  program?: string[];
  /** A data folder to start from a copy of. */
  data?: string;
}

/** The developer's own settings must never reach a test, least of all their DATABASE_URL. */
function cleanEnvironment() {
  const isSetting = (name: string) => /^(HRM_.*|PORT|HOST|DATABASE_URL|NODE_ENV)$/.test(name);
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !isSetting(name)));
}

export function runHrm(args: string[], { env, program = HRM, data }: CommandOptions = {}): Command {
  const folder = mkdtempSync(path.join(tmpdir(), 'hrm-service-'));
  if (data) cpSync(data, path.join(folder, 'data'), { recursive: true });
  const [executable, ...rest] = [...program, ...args];
  const child = spawn(executable!, rest, {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: {
      ...cleanEnvironment(),
      // Makes it stop by itself if the test run is killed.
      npm_lifecycle_script: 'hrm',
      PORT: '0',
      // Never the checkout's own, which npm would make the working folder.
      HRM_DATA_DIR: path.join(folder, 'data'),
      HRM_DEMO_PASSWORD: DEMO_PASSWORD,
      ...env,
    } as unknown as NodeJS.ProcessEnv,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => (output += text));
  }
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const exitCode = once(child, 'close').then(([code]) => code);

  return {
    process: child,
    folder,
    exitCode,
    output: () => output,
    errors: () => errors,
    async stop() {
      child.kill('SIGTERM');
      await exitCode;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Runs the real service, on a free port and the embedded database unless `env` says otherwise. */
export async function startService(
  command: 'demo' | 'start',
  options?: CommandOptions,
): Promise<Service> {
  const running = runHrm([command], options);
  const readOrigin = () => {
    if (running.process.exitCode !== null) throw new Error(`hrm ended:\n${running.output()}`);
    return /is ready at (\S+)\/hrm\/web\/[^]*Ctrl-C/.exec(running.output())?.[1];
  };
  try {
    return { ...running, origin: await eventually('hrm to start', readOrigin, START_TIMEOUT_MS) };
  } catch (error) {
    await running.stop();
    throw error;
  }
}
