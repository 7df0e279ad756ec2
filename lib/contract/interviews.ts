/** Candidates, their interviews and their offers. A candidate is one application to one opening. */
import * as z from 'zod';
import { call, nothing, permission, policy, signedIn } from './call';
import {
  day,
  id,
  integer,
  line,
  optionalMailAddress,
  pageOf,
  paging,
  person,
  requiredLine,
  rule,
  time,
  version,
} from './fields';
import { DROPPED_STAGES, OPEN_STAGES, RECRUIT, STAGES, VERDICTS } from './interview-words';
import { jobTerms, namedTerms } from './job-terms';
import { entryRow } from './onboarding';
import { openingTerms } from './openings';
import { deliveryStatus } from './outbox';
import { jobFields } from './staff-fields';

export const INTERVIEW_LIMITS = { files: 10, rounds: 20, panel: 10, cards: 50 };

const recruiting = { access: permission(RECRUIT), bundledOnly: true } as const;
const text = z.string();
const stage = z.enum(STAGES);
const made = z.object({ id });

export const candidateForm = z.object({
  openingId: z.union([text.min(1), z.number()]).pipe(id),
  name: requiredLine(64),
  email: optionalMailAddress,
  mobile: jobFields.shape.mobile.default(''),
  source: line(50).default(''),
  /** For recruiters alone. */
  note: line(2000).default(''),
  /** The addresses of the CV and other files. */
  files: z.array(line(2000)).max(INTERVIEW_LIMITS.files).default([]),
});

export const candidateCard = z.object({
  id,
  version,
  name: text,
  openingTitle: text,
  stage,
  source: text,
  /** Whether another application has the same phone or address. */
  isRepeat: z.boolean(),
  nextRound: time.optional(),
  movedDate: time,
  createDate: time,
});

const boardFilters = { keyword: line(100).optional(), openingId: id.optional() };

export const getBoard = call('GET /job/candidate/board', {
  ...recruiting,
  summary: 'The candidates in the running, by stage: the 50 last moved of each, and its total',
  live: true,
  request: z.object(boardFilters),
  reply: z.object({
    columns: z.array(
      z.object({ stage: z.enum(OPEN_STAGES), total: z.number(), list: z.array(candidateCard) }),
    ),
  }),
});

export const listCandidates = call('GET /job/candidate/page', {
  ...recruiting,
  summary: 'A page of all candidates, newest first',
  live: true,
  request: z.object({ ...paging, ...boardFilters, stage: stage.optional() }),
  reply: pageOf(candidateCard),
});

/** A POST, so that the phone and address stay out of logs of addresses. */
export const findRepeats = call('POST /job/candidate/repeats', {
  ...recruiting,
  summary: 'Other applications with this phone or mail address',
  request: z.object({
    id: id.optional(),
    email: line(254).default(''),
    mobile: line(30).default(''),
  }),
  reply: z.object({ list: z.array(candidateCard) }),
});

export const createCandidate = call('POST /job/candidate/create', {
  ...recruiting,
  summary: 'Add a candidate to an opening',
  request: candidateForm,
  reply: made,
});

export const updateCandidate = call('PUT /job/candidate/update', {
  ...recruiting,
  summary: "Change a candidate's details and files",
  request: candidateForm.extend({ id, version }),
  reply: nothing,
});

export const moveCandidate = call('POST /job/candidate/move', {
  ...recruiting,
  summary:
    'Take a candidate to another stage. Dropping one who accepted withdraws their invitation',
  request: z.object({
    id,
    version,
    stage: z.enum(['new', 'screening', 'interviewing', ...DROPPED_STAGES]),
    note: line(500).default(''),
  }),
  reply: nothing,
});

export const deleteCandidate = call('DELETE /job/candidate/delete', {
  ...recruiting,
  summary: 'Delete for good a candidate who has not accepted, with their files, feedback and mail',
  request: z.object({ id }),
  reply: nothing,
});

const timeOfDay = text
  .min(1)
  .refine(
    (value) => /^([01]\d|2[0-3]):[0-5]\d$/.test(value),
    rule({ zh: '应为 HH:mm 格式的时间', en: 'Must be a time, as HH:mm' }),
  );

const slot = z.object({
  /** To change a round. */
  id: id.optional(),
  day,
  time: timeOfDay,
  minutes: integer(5, 600),
  panelIds: z.array(id).min(1).max(INTERVIEW_LIMITS.panel),
});

export const saveRound = call('POST /job/round/save', {
  ...recruiting,
  summary: 'Arrange or rearrange an interview, and tell its panel',
  request: slot.extend({
    candidateId: id,
    version: version.optional(),
    title: requiredLine(50),
    /** Books this room. Without one, `place` is needed. */
    roomId: id.optional(),
    place: line(300).default(''),
  }),
  reply: made,
});

export const findClashes = call('POST /job/round/clashes', {
  ...recruiting,
  summary: "The panel's other interviews and meetings at that time",
  request: slot,
  reply: z.object({ list: z.array(z.object({ userName: text, start: time, end: time })) }),
});

export const cancelRound = call('POST /job/round/cancel', {
  ...recruiting,
  summary: 'Cancel an interview that has no feedback, and tell its panel',
  request: z.object({ id }),
  reply: nothing,
});

export const giveFeedback = call('POST /job/round/feedback', {
  summary: "Give one's feedback on an interview, once",
  access: policy('Sits on its panel'),
  bundledOnly: true,
  request: z.object({
    id,
    verdict: text.min(1).pipe(z.enum(VERDICTS)),
    comment: requiredLine(5000),
  }),
  reply: nothing,
});

const myRound = z.object({
  id,
  candidateId: id,
  name: text,
  openingTitle: text,
  title: text,
  start: time,
  place: text,
  state: z.enum(['ahead', 'owed', 'given']),
});

export const listMyRounds = call('GET /job/round/mine', {
  summary: 'A page of the interviews on whose panel the caller sits, latest first',
  access: signedIn,
  bundledOnly: true,
  live: true,
  request: z.object(paging),
  reply: pageOf(myRound),
});

export const makeOffer = call('POST /job/offer/save', {
  ...recruiting,
  summary:
    'Make or change an offer. The wages of a caller who may not see them are left as they are',
  request: z.object({ id, version, terms: jobTerms, answerBy: day }),
  reply: nothing,
});

export const acceptOffer = call('POST /job/offer/accept', {
  ...recruiting,
  summary: 'Record that an offer was accepted, which mails the invitation to join',
  request: z.object({ id, version }),
  reply: nothing,
});

const round = z.object({
  id,
  version,
  title: text,
  start: time,
  minutes: z.number(),
  place: text,
  /** While it holds one. */
  roomId: id.optional(),
  /** Its place is only the name of that room. */
  isInRoomOnly: z.boolean(),
  isCancelled: z.boolean(),
  mayGiveFeedback: z.boolean(),
  /** Others' verdicts and comments are left out until the reader has given their own. */
  panel: z.array(
    person.extend({
      hasAnswered: z.boolean(),
      verdict: z.enum(VERDICTS).optional(),
      comment: text.optional(),
    }),
  ),
});

export const candidateEvent = z.object({
  stage: stage.optional(),
  note: text,
  userName: text,
  createDate: time,
  /** Then `note` is its subject. */
  mail: z.object({ toPerson: text, status: deliveryStatus }).optional(),
});

export const getCandidate = call('GET /job/candidate/get', {
  summary: 'A candidate with their interviews',
  access: policy("A recruiter, or a member of one of the candidate's panels"),
  bundledOnly: true,
  live: true,
  request: z.object({ id }),
  reply: z.object({
    id,
    version,
    name: text,
    stage,
    openingId: id,
    openingTitle: text,
    openingDescription: text,
    files: z.array(z.object({ id, name: text, url: text, size: z.number() })),
    rounds: z.array(round),
    /** For recruiters alone. */
    recruiting: z
      .object({
        email: text,
        mobile: text,
        source: text,
        note: text,
        repeats: z.array(candidateCard),
        log: z.array(candidateEvent),
        openingTerms: openingTerms.extend({ managerName: text }),
        offer: namedTerms.extend({ answerBy: text }).optional(),
        entry: entryRow.pick({ id: true, state: true }).optional(),
        /** The day on which a dropped candidate's data goes. */
        deleteDay: text.optional(),
      })
      .optional(),
  }),
});
