import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';

export interface Daemon {
  /** Throws, with what the program printed, if it has ended. */
  assertRunning(): void;
  stop(): Promise<void>;
}

export interface SystemUser {
  uid: number;
  gid: number;
}

export function systemUser(name: string): SystemUser {
  const id = (flag: string) => Number(execFileSync('id', [flag, name], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

// The shell signals the program when its own input closes, which also happens when the test run
// is killed outright. So no server outlives the tests.
const TETHER = `
  signal=$1; shift
  exec 3<&0
  "$@" & program=$!
  (read -r _ <&3; kill -s "$signal" "$program") >/dev/null 2>&1 &
  wait "$program"`;

/** Runs a server in the foreground, for no longer than this process lives. */
export function startDaemon(
  command: string[],
  { user, stopSignal = 'TERM' }: { user?: SystemUser; stopSignal?: string } = {},
): Daemon {
  const shell = spawn('sh', ['-c', TETHER, 'sh', stopSignal, ...command], {
    ...user,
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'pipe'],
  });
  const ended = once(shell, 'exit');
  let output = '';
  shell.stderr.on('data', (chunk) => (output = (output + chunk).slice(-4000)));

  return {
    assertRunning() {
      if (shell.exitCode !== null) throw new Error(`${command[0]} ended: ${output}`);
    },
    async stop() {
      shell.stdin.end();
      await ended;
      shell.stderr.destroy();
    },
  };
}
