// Runs a command, and stops it with all its children when the process that forked this one ends.
import { spawn } from 'node:child_process';

const [command = '', ...args] = process.argv.slice(2);
const isWindows = process.platform === 'win32';
const child = spawn(command, args, {
  stdio: ['ignore', 'inherit', 'inherit'],
  detached: !isWindows,
  shell: isWindows && command === 'npm',
});

function stopChild() {
  try {
    if (child.pid) process.kill(isWindows ? child.pid : -child.pid, 'SIGTERM');
  } catch {
    // It has ended already.
  }
}

process.on('disconnect', stopChild);
if (!process.connected) stopChild();
child.on('exit', (code) => process.exit(code ?? 1));
child.on('error', (error) => {
  console.error(error.message);
  process.exit(1);
});
