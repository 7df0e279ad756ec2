import { useLocale, useMessages } from '@/components/ui/locale';
import type { Option } from '@/components/ui/select';
import { festivalCalled, FESTIVALS } from '@/lib/common/festivals';
import { BIRTHDAY_COUNT, GreetingType, USER_NAME } from '@/lib/common/greeting-words';
import { keysToLabels, labelsToKeys, type NamedVariable } from '@/lib/common/template-variables';
import { greetingMessages } from './messages';

export interface Words {
  types: Option[];
  typeName: (type: number) => string;
  /** A festival's name is stored in Chinese, and shown in the reader's language. */
  titleOf: (greeting: { type: number; title: string }) => string;
  variables: NamedVariable[];
  /** A stored text with its variables under their labels, and back. */
  shown: (text: string) => string;
  stored: (text: string) => string;
}

export function useWords(): Words {
  const t = useMessages(greetingMessages);
  const { locale } = useLocale();
  const types = (['birthday', 'festival', 'event'] as const).map((name) => ({
    value: String(GreetingType[name]),
    label: t[name],
  }));
  const variables = [
    { key: USER_NAME, label: t.userName },
    { key: BIRTHDAY_COUNT, label: t.birthdayCount },
  ];
  return {
    types,
    variables,
    typeName: (type) => types.find(({ value }) => value === String(type))?.label ?? '',
    titleOf({ type, title }) {
      const festival = type === GreetingType.festival && locale !== 'zh' && festivalCalled(title);
      return festival ? FESTIVALS[festival][locale] : keysToLabels(title, variables);
    },
    shown: (text) => keysToLabels(text, variables),
    stored: (text) => labelsToKeys(text, variables),
  };
}
