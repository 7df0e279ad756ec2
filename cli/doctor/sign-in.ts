import { createInterface } from 'node:readline';
import { askServer, QUICK_TIMEOUT_MS } from '@/lib/bff/ask-server';
import type { Credentials } from '@/lib/bff/credentials';
import { tokenIn } from '@/lib/bff/proxy/login';
import { Errno } from '@/lib/contract/errno';
import { CommandError } from '../command-error';
import type { Settings } from '../settings/schema';
import { causeOf } from './examiner';

/** Without an output, nothing that is typed is shown. */
async function readPassword(loginName: string): Promise<string> {
  const { stdin, stderr } = process;
  if (stdin.isTTY) stderr.write(`Password of ${loginName}: `);
  const lines = createInterface({ input: stdin, terminal: stdin.isTTY });
  const { value = '' } = (await lines[Symbol.asyncIterator]().next()) as { value?: string };
  lines.close();
  if (stdin.isTTY) stderr.write('\n');
  if (!value) throw new CommandError('No password was given. Type it, or set HRM_DOCTOR_PASSWORD.');
  return value;
}

export async function signIn(
  settings: Settings,
  loginName: string | undefined,
): Promise<Credentials> {
  const { HRM_DOCTOR_TOKEN: token = '', HRM_DOCTOR_PROVIDER_TOKEN: providerToken } = settings;
  if (!loginName) {
    if (token || providerToken) return { token, providerToken };
    throw new CommandError(
      'Usage: hrm doctor LOGIN (or set HRM_DOCTOR_TOKEN, where there are no passwords)',
    );
  }
  const body = {
    loginName,
    password: settings.HRM_DOCTOR_PASSWORD ?? (await readPassword(loginName)),
  };
  try {
    const question = { caller: new Headers(), body, timeoutMs: QUICK_TIMEOUT_MS };
    const reply = await askServer('POST', '/sysUser/login', question);
    if (reply.errno !== Errno.ok)
      throw new Error(`errno ${reply.errno} ${reply.errmsg ?? ''}`.trim());
    return { token: tokenIn(reply) };
  } catch (error) {
    throw new CommandError(`Signing in at ${settings.HRM_SERVER_URL} failed: ${causeOf(error)}`);
  }
}
