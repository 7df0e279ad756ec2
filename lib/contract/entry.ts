// What a new hire calls. None takes a session: the link and a mailed code give a key to one form.
import * as z from 'zod';
import { anyone, call, nothing } from './call';
import { ENTRY_STATES } from './entry-states';
import { DOCUMENT_KINDS, entryDraft, entryForm } from './entry-form';
import { id, rule, time, version } from './fields';
import { namedTerms } from './job-terms';
import { mailedCode, passSecret } from './passes';
import { storedFile } from './storage';

const byLink = z.object({ token: passSecret });
const byKey = z.object({ key: passSecret });

export const entryDocument = storedFile.extend({ kind: z.enum(DOCUMENT_KINDS) });

export const checkEntryLink = call('POST /open/entry/link', {
  summary: "Whether a new hire's link works, and where its code will go",
  access: anyone,
  request: byLink,
  reply: z.object({ address: z.string(), companyName: z.string() }),
  bundledOnly: true,
});

export const sendEntryCode = call('POST /open/entry/sendCode', {
  summary: 'Mail the new hire a code',
  access: anyone,
  request: byLink,
  reply: nothing,
  bundledOnly: true,
});

export const confirmEntryCode = call('POST /open/entry/login', {
  summary: 'Exchange the link and the code for a key to that one form, good for 4 hours',
  access: anyone,
  request: byLink.extend({ code: mailedCode }),
  reply: z.object({ key: z.string() }),
  bundledOnly: true,
});

const choices = z.array(z.object({ value: z.string(), label: z.string() }));

export const getOwnEntry = call('POST /open/entry/detail', {
  summary: "The key's form, its state and the offer",
  access: anyone,
  request: byKey,
  reply: z.object({
    state: z.enum(ENTRY_STATES),
    isEditable: z.boolean(),
    returnReason: z.string(),
    linkExpiresAt: time,
    terms: namedTerms,
    form: entryDraft,
    /** Goes up with each save of the form. */
    version,
    documents: z.array(entryDocument),
    choices: z.object({ idType: choices, sex: choices, degree: choices }),
  }),
  bundledOnly: true,
});

export const saveEntryDraft = call('POST /open/entry/draft', {
  summary: 'Keep what has been typed, unchecked',
  access: anyone,
  request: byKey.extend({ version, form: entryDraft }),
  reply: z.object({ version }),
  bundledOnly: true,
});

export const submitEntry = call('POST /open/entry/submit', {
  summary: 'Send the form to HR',
  access: anyone,
  request: byKey.extend({
    version,
    form: entryForm,
    consents: z
      .boolean()
      .refine((given) => given, rule({ zh: '须同意后才能提交', en: 'Must be agreed to first' })),
  }),
  reply: nothing,
  bundledOnly: true,
});

export const uploadEntryDocument = call('POST /open/entry/upload', {
  summary: 'Add a photo or a PDF to the form',
  access: anyone,
  upload: 'picture',
  request: byKey.extend({ kind: z.enum(DOCUMENT_KINDS) }),
  reply: entryDocument,
  bundledOnly: true,
});

export const removeEntryDocument = call('POST /open/entry/removeFile', {
  summary: 'Take one off, and delete it',
  access: anyone,
  request: byKey.extend({ id }),
  reply: nothing,
  bundledOnly: true,
});
