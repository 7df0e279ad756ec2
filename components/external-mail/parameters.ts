import type { RequestOf } from '@/lib/contract/call';
import type { getNeedInfo } from '@/lib/contract/external-mail';

export const PARAMETER_NAMES = [
  'type',
  'toPerson',
  'subject',
  'interviewerId',
  'templateType',
  'staffId',
  'internId',
  'id',
] as const;

/** What a host says of the mail to be written. */
export type MailParameters = Partial<Record<(typeof PARAMETER_NAMES)[number], string>>;

export type Occasion = RequestOf<typeof getNeedInfo>;

export function parametersIn(query: URLSearchParams): MailParameters {
  return Object.fromEntries(PARAMETER_NAMES.map((name) => [name, query.get(name) ?? undefined]));
}

export function occasionOf({ id, ...rest }: MailParameters): Occasion {
  return { ...rest, interviewinfoId: id };
}
