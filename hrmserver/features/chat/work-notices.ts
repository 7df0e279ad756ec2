import { and, eq, inArray, ne } from 'drizzle-orm';
import { staffRecords } from '@/hrmserver/features/organisation/public';
import { HOUR } from '@/hrmserver/platform/clock';
import { only } from '@/hrmserver/platform/database/queries';
import type { Hooks } from '@/hrmserver/platform/hooks';
import { users } from '@/hrmserver/platform/identity/tables';
import type { Channel, Outcome } from '@/hrmserver/platform/outbox/channel';
import { enqueue } from '@/hrmserver/platform/outbox/enqueue';
import type { Services } from '@/hrmserver/platform/services';
import { BASE_PATH } from '@/lib/common/paths';
import type { DingTalkApp } from '@/lib/common/server-process';
import { judge } from './robots/judge';
import { postJson, TIMEOUT_MS, type Posted } from './robots/post';
import { BUSY, type Robot } from './robots/robot';
import { chatMessages } from './tables';

const PURPOSE = { zh: '工作通知', en: 'Work notice' };
const TOKEN_GONE = {
  text: { zh: '访问凭证已失效', en: 'The access token had lapsed' },
  isPassing: true,
};
const BAD_APP = {
  text: {
    zh: '钉钉应用的 AppKey 或 AppSecret 不正确',
    en: "The DingTalk app's key or secret is wrong",
  },
};

const REPLIES: Pick<Robot, 'replyFields' | 'faults'> = {
  replyFields: { code: 'errcode', message: 'errmsg' },
  faults: {
    [-1]: BUSY,
    40014: TOKEN_GONE,
    42001: TOKEN_GONE,
    40089: BAD_APP,
    60121: {
      text: { zh: '钉钉里没有这个手机号', en: 'Nobody at DingTalk has that mobile number' },
    },
  },
};

/** A token lasts two hours, and DingTalk limits how often one is asked for. */
const tokens = new WeakMap<DingTalkApp, { token: string; until: Date }>();

/** A call before the notice itself: whatever becomes of it, nothing has been sent. */
function beforeSending(posted: Posted, secret: string): Outcome {
  const { outcome } = judge(REPLIES, posted, secret);
  return outcome.status === 'uncertain'
    ? judge(REPLIES, { cause: 'no answer', hasLeft: false }, secret).outcome
    : outcome;
}

async function tokenOf(
  { clock }: Services,
  base: string,
  app: DingTalkApp,
): Promise<string | Outcome> {
  const kept = tokens.get(app);
  if (kept && kept.until > clock.now()) return kept.token;
  const query = new URLSearchParams({ appkey: app.key, appsecret: app.secret });
  const posted: Posted = await fetch(`${base}/gettoken?${query}`, {
    redirect: 'error',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  })
    .then(async (response) => ({ status: response.status, text: await response.text() }))
    .catch(() => ({ cause: 'gettoken', hasLeft: false }));
  const outcome = beforeSending(posted, app.secret);
  if (outcome.status !== 'sent' || !('text' in posted)) return outcome;
  const token = String((JSON.parse(posted.text) as { access_token?: string }).access_token);
  tokens.set(app, { token, until: clock.after(HOUR) });
  return token;
}

async function send(
  base: string,
  app: DingTalkApp,
  token: string,
  mobile: string,
  content: string,
): Promise<Outcome> {
  const post = (path: string, body: object): Promise<Posted> =>
    postJson(`${base}/topapi/${path}?${new URLSearchParams({ access_token: token })}`, body);
  const found = await post('v2/user/getbymobile', { mobile });
  const outcome = beforeSending(found, token);
  if (outcome.status !== 'sent' || !('text' in found)) return outcome;
  const { result } = JSON.parse(found.text) as { result?: { userid?: string } };
  const notice = {
    agent_id: app.agentId,
    userid_list: result?.userid,
    msg: { msgtype: 'text', text: { content } },
  };
  return judge(REPLIES, await post('message/corpconversation/asyncsend_v2', notice), token).outcome;
}

/** Its payload is the person's id. Their number is read at each try, so that a retry uses a corrected one. */
export const workNoticeChannel: Channel<number> = {
  name: 'dingtalk-notice',
  label: { zh: '钉钉工作通知', en: 'DingTalk work notice' },
  async deliver(services, userId, outboxId) {
    const { db, settings } = services;
    const [app, base] = [settings.dingTalkApp, settings.robotUrls?.dingtalk];
    if (!app || !base)
      return { status: 'failed', error: { zh: '未设置钉钉应用', en: 'No DingTalk app is set up' } };
    const { content } = only(
      await db.select().from(chatMessages).where(eq(chatMessages.outboxId, outboxId)),
    );
    const { mobile } = only(
      await db.select().from(staffRecords).where(eq(staffRecords.userId, userId)),
    );
    const token = await tokenOf(services, base, app);
    const outcome =
      typeof token === 'string' ? await send(base, app, token, mobile, content.text) : token;
    if (outcome.status === 'pending') tokens.delete(app);
    return outcome;
  },
};

/** To those whose record has a mobile number, by which DingTalk knows them. */
export const queueWorkNotices: Hooks['workNotice'] = async (
  tx,
  services,
  userIds,
  { key, title, link = '' },
) => {
  const { settings, clock } = services;
  if (!settings.dingTalkApp) return;
  const people = await tx
    .select({ id: users.id, name: users.name })
    .from(users)
    .innerJoin(staffRecords, eq(staffRecords.userId, users.id))
    .where(
      and(inArray(users.id, userIds), eq(users.status, 'active'), ne(staffRecords.mobile, '')),
    );
  // DingTalk drops a text that the person has had that day, so each carries its time.
  const text = [title.zh, clock.format(clock.now()), settings.publicUrl + BASE_PATH + link].join(
    '\n',
  );
  for (const { id, name } of people) {
    const message = {
      key: `dingtalk:${key}:${id}`,
      recipient: name,
      summary: title.zh,
      payload: id,
    };
    const outboxId = await enqueue(tx, services, workNoticeChannel, message);
    if (outboxId)
      await tx
        .insert(chatMessages)
        .values({ outboxId, service: 'dingtalk', purpose: PURPOSE, content: { text } });
  }
};
