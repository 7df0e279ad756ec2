import { once } from 'node:events';
import { QUICK_TIMEOUT_MS } from '@/lib/bff/ask-server';
import type { Credentials } from '@/lib/bff/credentials';
import { connectUpstream } from '@/lib/bff/server/socket-relay';
import { existingScreenOf, MAPPED_CALLS } from '@/lib/common/existing-screens';
import type { ExistingServer } from '@/lib/common/existing-server';
import { joinPaths } from '@/lib/common/menu-paths';
import { FINANCE_ROLE } from '@/lib/common/permissions';
import type { ReplyOf } from '@/lib/contract/call';
import { isPage, placeRoute } from '@/lib/contract/existing-menu';
import { listMyMailboxes } from '@/lib/contract/mail';
import { getFinanceRouters, getRouters } from '@/lib/contract/menus';
import { listNotices } from '@/lib/contract/notices';
import { getCurrentUser } from '@/lib/contract/session';
import { causeOf, Examiner, type Finding } from './examiner';
import { mailReadings, readingsOf, type Reading } from './reads';

export interface Line {
  /** `odd` answers, but not in the expected shape. `old` opens in the old front end. */
  verdict: 'ok' | 'odd' | 'FAIL' | 'old' | 'none';
  subject: string;
  notes?: string[];
}

function lineOf(subject: string, findings: Finding<unknown>[]): Line {
  const notes = findings.flatMap(({ faults }) => faults);
  const hasFailed = findings.some((finding) => !('data' in finding));
  return { verdict: hasFailed ? 'FAIL' : notes.length > 0 ? 'odd' : 'ok', subject, notes };
}

async function check(examiner: Examiner, subject: string, readings: Reading[]): Promise<Line> {
  const findings: Finding<unknown>[] = [];
  for (const [call, request] of readings) findings.push(await examiner.ask(call, request));
  return lineOf(subject, findings);
}

async function checkSocket(userId: string, session: Credentials): Promise<Line> {
  const socket = connectUpstream(userId, session, new Headers());
  const signal = AbortSignal.timeout(QUICK_TIMEOUT_MS);
  const subject = 'Live messages';
  try {
    await once(socket, 'open', { signal });
    socket.send(JSON.stringify({ content: 'ping' }));
    await once(socket, 'message', { signal });
    return { verdict: 'ok', subject };
  } catch (error) {
    const cause = signal.aborted ? 'a ping got no answer' : causeOf(error);
    return { verdict: 'FAIL', subject, notes: [`${socket.url}: ${cause}`] };
  } finally {
    socket.on('error', () => undefined).terminate();
  }
}

async function* checkMenu(
  examiner: Examiner,
  context: { server: ExistingServer; loginName: string },
  routes: ReplyOf<typeof getRouters>,
  parentPath = '',
): AsyncGenerator<Line> {
  for (const route of routes) {
    const path = joinPaths(parentPath, route.path);
    if (!isPage(route)) {
      if (context.server.menu[path] !== 'hide')
        yield* checkMenu(examiner, context, route.children ?? [], path);
      continue;
    }
    const subject = `${route.meta?.title ?? ''}  ${path}${route.component ? ` (${route.component})` : ''}`;
    const placing = placeRoute(route, path, context.server);
    if (placing.kind === 'screen') {
      const readings = readingsOf(existingScreenOf(placing.address) ?? '', context.loginName);
      yield await check(examiner, `${subject} → ${placing.address}`, readings);
    } else if (placing.kind === 'legacy')
      yield { verdict: 'old', subject: `${subject} → ${placing.address}` };
    else if (placing.kind === 'link') yield { verdict: 'ok', subject: `${subject} → another site` };
    else if (placing.kind === 'unavailable') yield { verdict: 'none', subject };
  }
}

/** What one account would find in the portal. */
export async function* checkExisting(
  server: ExistingServer,
  session: Credentials,
): AsyncGenerator<Line> {
  const examiner = new Examiner(session);
  const user = await examiner.ask(getCurrentUser);
  yield lineOf(`Signed in as ${user.data?.loginName ?? 'nobody'}`, [user]);
  if (!user.data) return;
  const { id, loginName, roleList } = user.data;

  yield await checkSocket(id, session);
  if (server.withheld.includes(MAPPED_CALLS.noticeList)) {
    yield { verdict: 'none', subject: 'Notices', notes: ['The map has no noticeList'] };
  } else yield await check(examiner, 'Notices', [[listNotices, { status: 1 }]]);

  const mailboxes = await examiner.ask(listMyMailboxes);
  yield lineOf('Mailboxes', [mailboxes]);
  for (const mailbox of mailboxes.data ?? [])
    yield await check(examiner, `Mailbox ${mailbox.emailName}`, mailReadings(mailbox));

  const menu = await examiner.ask(roleList.includes(FINANCE_ROLE) ? getFinanceRouters : getRouters);
  yield lineOf('Menu', [menu]);
  yield* checkMenu(examiner, { server, loginName }, menu.data ?? []);

  const notes = [...examiner.unnamedHosts].map(
    (origin) => `${origin} is not in HRM_SERVER_FILE_HOSTS`,
  );
  if (notes.length > 0) yield { verdict: 'odd', subject: 'File addresses', notes };
}
