import * as z from 'zod';
import type { AttachedFile } from '@/components/ui/upload/use-uploads';
import {
  EVENT_KINDS,
  GreetingType,
  MessageType,
  type EventKind,
} from '@/lib/common/greeting-words';
import type { Read, RequestOf } from '@/lib/contract/call';
import {
  greetingForm,
  SEND_TIMES,
  type createGreeting,
  type greeting,
} from '@/lib/contract/greetings';
import type { Words } from '../use-words';

export type Greeting = Read<typeof greeting>;

/** As the dialog holds them: choices as text, groups as a list, and variables by their labels. */
export interface Values {
  type: string;
  msgType: string;
  title: string;
  abstractText: string;
  content: string;
  excuteTime: string;
  groupToken: string[];
  eventKind: EventKind | '';
  storageList: { storageId: string }[];
}

export const valuesSchema = greetingForm.extend({ groupToken: z.array(z.string()) });

export function blankValues(type: number | string): Values {
  return {
    type: String(type),
    msgType: String(MessageType.text),
    title: '',
    abstractText: '',
    content: '',
    excuteTime: SEND_TIMES[0],
    groupToken: [],
    eventKind: '',
    storageList: [],
  };
}

/** The next greeting most likely goes the same way, to the same groups. */
export function valuesAfter({ type, msgType, excuteTime, groupToken }: Values): Values {
  return { ...blankValues(type), msgType, excuteTime, groupToken };
}

export function valuesOf(row: Greeting, { shown }: Words): Values {
  return {
    type: String(row.type),
    msgType: String(row.msgType || MessageType.text),
    title: shown(row.title),
    abstractText: shown(row.abstractText),
    content: shown(row.content),
    excuteTime: SEND_TIMES[row.excuteTimeType - 1] ?? row.excuteTime,
    groupToken: [row.groupToken ?? []].flat().join(',').split(',').filter(Boolean),
    eventKind: EVENT_KINDS.find((kind) => kind === row.eventKind) ?? '',
    storageList: row.storageList.map(({ storageId }) => ({ storageId })),
  };
}

export function picturesOf(row: Greeting | undefined): AttachedFile[] {
  return (row?.storageList ?? []).map((file) => ({
    id: file.storageId,
    url: file.storageUrl,
    name: file.storageName,
  }));
}

export function takesPictures({ type, msgType }: Values): boolean {
  return Number(type) === GreetingType.festival || Number(msgType) === MessageType.link;
}

export function requestOf(
  values: Values,
  first: Values,
  { stored }: Words,
): RequestOf<typeof createGreeting> {
  const { eventKind, excuteTime } = values;
  const msgType = Number(values.msgType);
  const storageList = takesPictures(values) ? values.storageList : [];
  return {
    type: Number(values.type),
    msgType,
    title: stored(values.title),
    abstractText: msgType === MessageType.link ? stored(values.abstractText) : '',
    content: stored(values.content),
    excuteTime,
    excuteTimeType: SEND_TIMES.findIndex((time) => time === excuteTime) + 1,
    groupToken: values.groupToken.join(','),
    storageList,
    updateFileFlag: JSON.stringify(storageList) !== JSON.stringify(first.storageList),
    ...(eventKind && { eventKind }),
  };
}
