import { backup, restore } from './backup';
import { CommandError } from './command-error';
import { doctor } from './doctor/doctor';
import { version, type Installation } from './installation';
import { resetPassword } from './reset-password';
import { serve } from './serve';
import { serveAlone } from './serve-alone';

const HELP = `HRM Portal

Usage:
  hrm start                  Serve your company. The first start prints a set-up link.
  hrm demo                   Serve a made-up company, and print its accounts.
  hrm server                 Serve the bundled server alone, for portals on other hosts.
  hrm doctor                 Check settings, database, storage, mail and sign-on.
  hrm doctor LOGIN           Sign in to an existing server, and list what works in front of it.
  hrm backup FILE            Copy the database, files and data key into a new file.
  hrm restore FILE           Check a backup, and put it into an empty folder or database.
  hrm reset-password LOGIN   Print a single-use link that sets this account's password.
  hrm --version
  hrm --help

Settings come from the environment, or from .env in the current folder:
  PORT, HOST                 Where to listen (3000, 127.0.0.1)
  HRM_PUBLIC_URL             The address that browsers use
  HRM_DATA_DIR               Database, files and secrets (.hrm-data; .hrm-demo for the demo)
  DATABASE_URL               Use this PostgreSQL instead of the embedded one
  HRM_SERVER_URL             Use an existing server instead of the bundled one
docs/settings.md has them all.`;

function expectOperands(operands: string[], count: number, usage: string): void {
  if (operands.length !== count) throw new CommandError(`Usage: hrm ${usage}`);
}

async function dispatch(args: string[], installation: Installation): Promise<void> {
  const [command = 'help', ...operands] = args;
  if (command === 'help' || args.includes('--help') || args.includes('-h')) {
    return console.log(HELP);
  }
  switch (command) {
    case '--version':
    case '-v':
      return console.log(version(installation));
    case 'start':
    case 'demo':
      expectOperands(operands, 0, `${command} (settings come from the environment or .env)`);
      return serve(command, installation);
    case 'server':
      expectOperands(operands, 0, 'server (settings come from the environment or .env)');
      return serveAlone(installation);
    case 'doctor':
      if (operands.length > 0) expectOperands(operands, 1, 'doctor LOGIN');
      return doctor(operands[0], installation);
    case 'backup':
      expectOperands(operands, 1, 'backup FILE');
      return backup(operands[0] ?? '', installation);
    case 'restore':
      expectOperands(operands, 1, 'restore FILE');
      return restore(operands[0] ?? '', installation);
    case 'reset-password':
      expectOperands(operands, 1, 'reset-password LOGIN');
      return resetPassword(operands[0] ?? '', installation);
    default:
      throw new CommandError(`There is no command "${command}". Try hrm --help.`);
  }
}

/** Runs a command to its end, and then ends the process. */
export async function run(args: string[], installation: Installation): Promise<never> {
  try {
    await dispatch(args, installation);
    process.exit(0);
  } catch (error) {
    console.error(error instanceof CommandError ? error.message : error);
    process.exit(1);
  }
}
