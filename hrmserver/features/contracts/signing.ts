import type * as z from 'zod';
import { hashOf } from '@/hrmserver/features/seals/public';
import { HOUR } from '@/hrmserver/platform/clock';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { only } from '@/hrmserver/platform/database/queries';
import { handle, handleOpen, type Caller, type Route } from '@/hrmserver/platform/http/route';
import { maskedAddress, type Pass } from '@/hrmserver/platform/identity/passes';
import { countTry } from '@/hrmserver/platform/identity/throttle';
import { settle } from '@/hrmserver/platform/messages/tell';
import { workOnPdf, type Stroke } from '@/hrmserver/platform/pdf/pdf';
import { badValue, refused } from '@/hrmserver/platform/refusal';
import { signedUrl } from '@/hrmserver/platform/storage/signed-address';
import { deviceOf } from '@/lib/common/device';
import {
  checkSigningLink,
  confirmSigningCode,
  declineContract,
  makeOwnSigningLink,
  readForSigning,
  sendSigningCode,
  signContract,
} from '@/lib/contract/contract-signing';
import { backToDraft, callKeepers } from './advance';
import { findOwn, readDocument, withDocument } from './documents';
import { findSubmitterId, keyOfNews, passes, tellOf } from './news';
import { findPerson } from './person';
import { notYours } from './policy';
import { DOCUMENT_FILE, lockContract, note, notNow, titleOf, update } from './store';
import { contracts, type Contract } from './tables';
import { CONTRACT } from './terms';
import { dayInChinese } from './wording';

type Signing = z.output<typeof signContract.request>;

/** In the pad's pixels. A tap or a slip of the finger is no signature. */
const LEAST_INK = 60;

const contractOf = ({ db }: Caller, { subjectId }: Pass): Promise<Contract> =>
  requireRow(db, contracts, CONTRACT, subjectId);

const whence = ({ address, userAgent = '' }: Caller): string =>
  [address, deviceOf(userAgent)].filter(Boolean).join(' · ');

function inkIn(strokes: Stroke[]): number {
  const steps = strokes.flatMap((stroke) =>
    stroke.map(([x, y], at) =>
      Math.hypot(x - (stroke[at - 1]?.[0] ?? x), y - (stroke[at - 1]?.[1] ?? y)),
    ),
  );
  return steps.reduce((sum, step) => sum + step, 0);
}

function signatureOf({ strokes, typedName }: Signing, name: string): string | Stroke[] {
  const bare = (text: string): string => text.normalize('NFKC').replace(/\s/g, '').toLowerCase();
  if (typedName && bare(typedName) === bare(name)) return name;
  if (typedName)
    throw badValue('typedName', {
      zh: `请输入您的姓名：${name}`,
      en: `Type your own name: ${name}`,
    });
  if (inkIn(strokes) >= LEAST_INK) return strokes;
  throw badValue('strokes', { zh: '请写下完整的签名', en: 'Write your whole signature' });
}

async function sign(caller: Caller, input: Signing): Promise<void> {
  const pass = await passes.admit(caller, input.key);
  const contract = await contractOf(caller, pass);
  if (contract.signedHash) return;
  if (contract.state !== 'signing' || input.hash !== contract.frozenHash) throw notNow();
  const { name } = await findPerson(caller.db, contract.userId);
  const signature = signatureOf(input, name);
  await countTry(caller, { key: `contract-sign:${contract.id}`, tries: 20, minutes: 60 });
  const written = { signature, signedOn: dayInChinese(caller.clock.today()), seal: undefined };
  const bytes = await workOnPdf('strokes', 'inscribe', {
    bytes: await readDocument(caller, contract),
    entries: contract.places.flatMap((place) => {
      const own = written[place.name];
      return own ? { place, written: own } : [];
    }),
  });
  const signedHash = await hashOf([bytes]);
  await withDocument(caller, contract, { bytes, stage: '已签名' }, (attach) =>
    caller.db.transaction(async (tx) => {
      const now = await lockContract(tx, { id: contract.id });
      if (now.signedHash) return;
      if (now.version !== contract.version) throw notNow();
      await attach(tx);
      const signed = await update(tx, now.id, { state: 'sealing', signedHash });
      const how = typeof signature === 'string' ? 'typed' : 'signed';
      await note(tx, { ...caller, user: undefined }, signed, how, {
        actorName: name,
        detail: whence(caller),
      });
      await settle(tx, caller, keyOfNews(signed, 'sign'));
      await callKeepers(tx, caller, signed);
    }),
  );
}

export const signingRoutes: Route[] = [
  handle(makeOwnSigningLink, async (caller) => {
    const { db, user, clock } = caller;
    const { id, userId, state, sealId } = await requireRow(
      db,
      contracts,
      CONTRACT,
      caller.input.id,
    );
    if (userId !== user.id) throw notYours();
    if (!sealId || !['signing', 'sealing', 'done'].includes(state)) throw notNow();
    const { email } = await findPerson(db, userId);
    if (!email)
      throw refused({
        zh: '您的档案中没有邮箱，收不到验证码，请联系人事',
        en: 'Your record has no mail address for the code; ask HR',
      });
    await countTry(caller, { key: `contract-link:${user.id}`, tries: 10, minutes: 60 });
    return {
      token: await passes.issue(db, { subjectId: id, email, expiresAt: clock.after(4 * HOUR) }),
    };
  }),

  handleOpen(checkSigningLink, async (caller) => {
    const pass = await passes.byLink(caller, caller.input.token);
    return { kind: (await contractOf(caller, pass)).kind, address: maskedAddress(pass) };
  }),

  handleOpen(sendSigningCode, async (caller) => {
    const pass = await passes.byLink(caller, caller.input.token);
    const { zh, en } = titleOf(await contractOf(caller, pass));
    await passes.sendCode(caller, pass, { zh: `查看和签署${zh}`, en: `open ${en}` });
  }),

  handleOpen(confirmSigningCode, async (caller) => {
    const pass = await passes.byLink(caller, caller.input.token);
    const key = await passes.confirm(caller, pass, caller.input.code);
    await caller.db.transaction(async (tx) => {
      const contract = await lockContract(tx, { id: pass.subjectId });
      if (contract.state !== 'signing') return;
      await note(tx, { ...caller, user: undefined }, contract, 'confirmed', {
        actorName: (await findPerson(tx, contract.userId)).name,
        detail: [pass.email, whence(caller)].filter(Boolean).join(' · '),
      });
    });
    return { key };
  }),

  handleOpen(readForSigning, async (caller) => {
    const contract = await contractOf(caller, await passes.admit(caller, caller.input.key));
    const { state, sealedHash, signedHash, frozenHash } = contract;
    if (state !== 'signing' && state !== 'sealing' && !(state === 'done' && sealedHash))
      throw notNow();
    const file = only((await findOwn(caller.db, DOCUMENT_FILE, contract.id)).slice(-1));
    return {
      ...contract,
      state,
      number: contract.number ?? '',
      userName: (await findPerson(caller.db, contract.userId)).name,
      file: { name: file.name, url: signedUrl(caller, file, 4 * HOUR) },
      hash: sealedHash || signedHash || frozenHash,
    };
  }),

  handleOpen(signContract, (caller) => sign(caller, caller.input)),

  handleOpen(declineContract, async (caller) => {
    const seen = await contractOf(caller, await passes.admit(caller, caller.input.key));
    await caller.db.transaction(async (tx) => {
      const contract = await lockContract(tx, seen);
      if (contract.state !== 'signing') throw notNow();
      const { name } = await findPerson(tx, contract.userId);
      await backToDraft(tx, caller, contract);
      await note(tx, { ...caller, user: undefined }, contract, 'declined', {
        actorName: name,
        detail: caller.input.reason,
      });
      await tellOf(tx, caller, [await findSubmitterId(tx, contract)], contract, {
        cause: 'declined',
        zh: `${name}拒绝签署`,
        en: `${name} has declined to sign it`,
      });
    });
  }),
];
