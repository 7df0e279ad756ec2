import type { ReactNode } from 'react';
import { defineMessages } from '@/lib/client/i18n';
import { useMessages } from './locale';
import type { Option } from './select';
import { Tag } from './tag';

/** The words that every list of system records has. */
export const recordMessages = defineMessages({
  zh: {
    on: '启用',
    off: '停用',
    status: '状态',
    name: '名称',
    remark: '备注',
    sort: '排序',
    sortHint: '数字小的排在前面',
    builtIn: '内置',
  },
  en: {
    on: 'On',
    off: 'Off',
    status: 'Status',
    name: 'Name',
    remark: 'Remark',
    sort: 'Order',
    sortHint: 'Lower numbers come first',
    builtIn: 'Built in',
  },
});

/** A system record's status is "0" while it is on. */
export function useOnOffOptions(): Option[] {
  const t = useMessages(recordMessages);
  return [
    { value: '0', label: t.on },
    { value: '1', label: t.off },
  ];
}

export function asOnOff(status: string | undefined): '0' | '1' {
  return status === '1' ? '1' : '0';
}

export function OnOffTag({ status }: { status: string }): ReactNode {
  const t = useMessages(recordMessages);
  return status === '0' ? <Tag tone="success">{t.on}</Tag> : <Tag>{t.off}</Tag>;
}
