/** Signing needs no session: a link and a mailed code give a key to one document. */
import * as z from 'zod';
import { anyone, call, nothing, signedIn } from './call';
import { CONTRACT_KINDS } from './contract-words';
import { id, line, requiredLine, rule } from './fields';
import { mailedCode, passSecret } from './passes';

export const SIGN_PAGE_PATH = '/contractSign/sign-contract/signPage';
export const BLANK_PAGE_PATH = '/contractSign/sign-contract/blankPage';
export const pathOfSigningLink = (token: string): string => `/open/sign/${token}`;

const MOST_POINTS = 10_000;

const coordinate = z.number().min(-10_000).max(10_000);
const strokes = z
  .array(
    z
      .array(z.tuple([coordinate, coordinate]))
      .min(1)
      .max(MOST_POINTS),
  )
  .max(500)
  .refine(
    (all) => all.flat().length <= MOST_POINTS,
    rule({ zh: '笔画太多，请清除后重写', en: 'That is too much ink; clear it and sign again' }),
  );

const [byLink, byKey] = [z.object({ token: passSecret }), z.object({ key: passSecret })];

export const makeOwnSigningLink = call('POST /contract/ownLink', {
  summary: "A link's token, for someone who is signed in and has something to sign",
  access: signedIn,
  request: z.object({ id }),
  reply: z.object({ token: z.string() }),
  bundledOnly: true,
});

export const checkSigningLink = call('POST /open/contract/link', {
  summary: 'What kind of document a link is for, and where its code would go',
  access: anyone,
  request: byLink,
  reply: z.object({ kind: z.enum(CONTRACT_KINDS), address: z.string() }),
  bundledOnly: true,
});

export const sendSigningCode = call('POST /open/contract/code', {
  summary: 'Mail a code to the signer',
  access: anyone,
  request: byLink,
  reply: nothing,
  bundledOnly: true,
});

export const confirmSigningCode = call('POST /open/contract/confirm', {
  summary: 'Exchange the link and the code for a key',
  access: anyone,
  request: byLink.extend({ code: mailedCode }),
  reply: z.object({ key: z.string() }),
  bundledOnly: true,
});

export const readForSigning = call('POST /open/contract/read', {
  summary: 'The document that a key is for',
  access: anyone,
  request: byKey,
  reply: z.object({
    kind: z.enum(CONTRACT_KINDS),
    number: z.string(),
    userName: z.string(),
    entityName: z.string(),
    state: z.enum(['signing', 'sealing', 'done']),
    file: z.object({ url: z.string(), name: z.string() }),
    hash: z.string(),
  }),
  bundledOnly: true,
});

export const signContract = call('POST /open/contract/sign', {
  summary: "Sign the file with this hash: with strokes, or by typing the signer's name",
  access: anyone,
  request: byKey.extend({
    hash: requiredLine(64),
    strokes: strokes.default([]),
    typedName: line(100).default(''),
  }),
  reply: nothing,
  bundledOnly: true,
});

export const declineContract = call('POST /open/contract/decline', {
  summary: 'Decline to sign. It goes back to HR as a draft',
  access: anyone,
  request: byKey.extend({ reason: requiredLine(200) }),
  reply: nothing,
  bundledOnly: true,
});
