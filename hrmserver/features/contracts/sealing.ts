import { eq } from 'drizzle-orm';
import { mayStamp, recordStamp, stampFor } from '@/hrmserver/features/seals/public';
import type { Db } from '@/hrmserver/platform/database/database';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import type { User } from '@/hrmserver/platform/identity/user';
import { forbidden } from '@/hrmserver/platform/refusal';
import { escapeHtml } from '@/lib/common/escape-html';
import type { Spot } from '@/lib/common/page-marks';
import { CONTRACT_EVENT_NAMES, isCertificate } from '@/lib/contract/contract-words';
import { complete } from './advance';
import { compose, readDocument, withDocument } from './documents';
import { findSubmitterId, mailLink, tellOf } from './news';
import { lockContract, note, notNow, titleOf } from './store';
import { contracts, events, type Contract } from './tables';
import { CONTRACT } from './terms';
import { tableOf } from './wording';

export const findEvents = (db: Db, id: number): Promise<(typeof events.$inferSelect)[]> =>
  db.select().from(events).where(eq(events.contractId, id)).orderBy(events.id);

export const maySeal = async (
  db: Db,
  user: User,
  { userId, requestId }: Contract,
): Promise<boolean> => userId !== user.id && mayStamp(db, user, requestId ?? 0);

/** What happened to this text, since it was frozen. */
async function recordOf({ db, clock, user }: SignedIn, contract: Contract): Promise<string> {
  const all = await findEvents(db, contract.id);
  const own = all.slice(all.findLastIndex(({ kind }) => kind === 'submitted'));
  const sealing = { kind: 'sealed', actorName: user.name, at: clock.now(), detail: '' } as const;
  const rows = [...own, sealing].map(({ kind, actorName, at, detail }) => [
    clock.format(at),
    actorName || '系统',
    CONTRACT_EVENT_NAMES[kind].zh,
    detail,
  ]);
  const hashes = [
    ['定稿文件', contract.frozenHash],
    ['签名后的文件', contract.signedHash],
  ];
  return `<h1 style="text-align:center">签署记录</h1>
    <p style="text-align:center">${escapeHtml(titleOf(contract).zh)}</p>
    <div style="font-size:8.5pt">
    ${tableOf([`时间（${clock.timeZone}）`, '经办人', '事项', '说明'], rows)}
    ${tableOf(['文件', 'SHA-256'], hashes)}
    <p>本页由系统在盖章时生成。盖章后文件的 SHA-256 记在用印登记中。签名人的身份仅凭邮箱验证码确认，未经电子认证服务机构认证。</p>
    </div>`;
}

function spotsOf({ places, pages }: Contract): Spot[] {
  return places.flatMap(({ name, page, left, top, width, height }) => {
    const size = pages[page - 1];
    if (name !== 'seal' || !size) return [];
    return { page, x: (left + width / 2) / size.width, y: (top + height / 2) / size.height };
  });
}

/** Of two keepers at once, one's file is kept and the other's dropped. */
export async function seal(caller: SignedIn, id: number): Promise<void> {
  const { db, user } = caller;
  const contract = await requireRow(db, contracts, CONTRACT, id);
  const { requestId, state, sealedHash, kind, number } = contract;
  if (!requestId || !(await maySeal(db, user, contract)))
    throw forbidden({
      zh: '只有印章的保管人可以在签署后盖章，且不能办理自己提交的或关于自己的文件',
      en: 'Only a keeper of its seal can, once it is signed, and not for one that they submitted or that is about them',
    });
  if (sealedHash) return;
  if (state !== 'sealing') throw notNow();

  const after = await readDocument(caller, contract);
  const whole = isCertificate(kind)
    ? { bytes: after, pages: contract.pages }
    : await compose(caller, await recordOf(caller, contract), {
        after,
        title: '',
        footer: `${number} 签署记录`,
      });
  const { pages } = whole;
  const placing = { pages, spots: spotsOf(contract), straddle: pages.length > 1 ? 0.5 : null };
  const { bytes, ...result } = await stampFor(caller, requestId, whole.bytes, placing);

  await withDocument(caller, contract, { bytes, stage: '已盖章' }, (attach) =>
    db.transaction(async (tx) => {
      const now = await lockContract(tx, { id });
      if (now.sealedHash) return;
      if (now.state !== 'sealing') throw notNow();
      await recordStamp(tx, caller, requestId, { ...placing, ...result });
      await attach(tx);
      const done = await complete(tx, caller, now, { sealedHash: result.resultHash });
      await note(tx, caller, done, 'sealed');
      await mailLink(tx, caller, done);
      await tellOf(tx, caller, [done.userId, await findSubmitterId(tx, done)], done, {
        cause: 'sealed',
        zh: '已盖章，可以下载',
        en: 'It is sealed, and can be downloaded',
      });
    }),
  );
}
