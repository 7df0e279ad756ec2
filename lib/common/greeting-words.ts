// The words of a greeting, as the server sends them and as the editor previews them.
import type { ChatContent } from './chat';
import { escapeHtml } from './escape-html';
import { fillTemplate, placeOf } from './template-variables';

export const GreetingType = { birthday: 1, festival: 2, event: 3 } as const;
export const MessageType = { text: 1, link: 2 } as const;

export const EVENT_KINDS = ['marriage', 'birth'] as const;
export type EventKind = (typeof EVENT_KINDS)[number];

export const USER_NAME = 'userName';
export const BIRTHDAY_COUNT = 'birthdayCount';

/** Whom a greeting is about. A festival is about nobody. */
export interface Subject {
  kind: 'birthday' | 'festival' | EventKind;
  names: string[];
  /** Everyone greeted that day, where `names` are only those of one message. */
  count: number;
}

export interface Wording {
  msgType: number;
  title: string;
  abstractText: string;
  content: string;
}

const HEADINGS = {
  birthday: `今日寿星：${placeOf(USER_NAME)}`,
  marriage: `恭喜${placeOf(USER_NAME)}新婚！`,
  birth: `恭喜${placeOf(USER_NAME)}喜添宝宝！`,
};

export function variablesFor(type: number): string[] {
  if (type === GreetingType.birthday) return [USER_NAME, BIRTHDAY_COUNT];
  return type === GreetingType.event ? [USER_NAME] : [];
}

/** The variables that a text uses, and whatever else it has between double braces. */
export function variablesIn(template: string): string[] {
  return fillTemplate(template, []).blanks;
}

export function fillIn(template: string, subject: Subject, escape?: typeof escapeHtml): string {
  const variables = [
    { key: USER_NAME, label: USER_NAME, value: subject.names.join('、') },
    { key: BIRTHDAY_COUNT, label: BIRTHDAY_COUNT, value: String(subject.count) },
  ];
  return fillTemplate(template, variables, escape).text;
}

/** The line that names the people, for texts that don't name them themselves. */
export function headingFor(subject: Subject, ...templates: string[]): string {
  if (subject.kind === 'festival' || templates.flatMap(variablesIn).includes(USER_NAME)) return '';
  return fillIn(HEADINGS[subject.kind], subject);
}

const lines = (...parts: string[]): string => parts.filter(Boolean).join('\n');

export function textOf({ content }: Wording, subject: Subject): string {
  return lines(headingFor(subject, content), fillIn(content, subject));
}

/**
 * The card that opens a greeting's page, if it has one. Robots can't all take pictures, so those of
 * a text greeting follow it as a card too.
 */
export function cardOf(
  { msgType, title, abstractText }: Wording,
  subject: Subject,
  page: { url: string; pictureUrl?: string; hasPictures: boolean },
): ChatContent | undefined {
  const link = { title: fillIn(title, subject), url: page.url, pictureUrl: page.pictureUrl };
  if (msgType === MessageType.text) return page.hasPictures ? { text: '', link } : undefined;
  return {
    text: lines(headingFor(subject, title, abstractText), fillIn(abstractText, subject)),
    link,
  };
}

/** What a group is sent, where the names fit one message. */
export function messagesOf(
  wording: Wording,
  subject: Subject,
  page: Parameters<typeof cardOf>[2],
): ChatContent[] {
  const card = cardOf(wording, subject, page);
  const texts = wording.msgType === MessageType.text ? [{ text: textOf(wording, subject) }] : [];
  return card ? [...texts, card] : texts;
}

export function paragraphsOf(text: string): string {
  return text
    .split('\n')
    .map((line) => `<p>${escapeHtml(line) || '<br>'}</p>`)
    .join('');
}

/** A chat card shows only these. */
export function isCoverPicture(name: string): boolean {
  return /\.(png|jpe?g)$/i.test(name);
}
