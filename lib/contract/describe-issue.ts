import type * as z from 'zod';
import type { Locale, Text } from '@/lib/common/locale';

type Issue = z.core.$ZodIssue | z.core.$ZodRawIssue;

const REQUIRED: Text = { zh: '不能为空', en: 'Is required' };
const WRONG_KIND: Text = { zh: '格式不正确', en: 'Has the wrong form' };

/**
 * Words a failed check, without naming the field. Parse with `reportInput`, or pass this as zod's
 * `error` option, so that a missing value can be told from a wrong one.
 */
export function describeIssue(issue: Issue, locale: Locale): string {
  return textOf(issue)[locale];
}

function textOf(issue: Issue): Text {
  switch (issue.code) {
    case 'custom':
      return (issue.params?.text as Text | undefined) ?? WRONG_KIND;
    case 'invalid_type':
      if (issue.input == null) return REQUIRED;
      if (issue.expected === 'number' || issue.expected === 'int') {
        return { zh: '应为整数', en: 'Must be a whole number' };
      }
      return issue.expected === 'string' ? { zh: '应为文本', en: 'Must be text' } : WRONG_KIND;
    case 'invalid_union':
      return issue.input == null ? REQUIRED : WRONG_KIND;
    case 'invalid_value': {
      const values = issue.values.map(String).join(', ');
      return { zh: `应为以下之一：${values}`, en: `Must be one of: ${values}` };
    }
    case 'too_small':
      return tooSmall(issue.origin, Number(issue.minimum));
    case 'too_big':
      return tooBig(issue.origin, Number(issue.maximum));
    default:
      return WRONG_KIND;
  }
}

function tooSmall(origin: string, min: number): Text {
  if (origin !== 'string' && origin !== 'array') {
    return { zh: `不能小于 ${min}`, en: `Must be at least ${min}` };
  }
  if (min === 1) return REQUIRED;
  return origin === 'string'
    ? { zh: `至少 ${min} 个字符`, en: `Needs at least ${min} characters` }
    : { zh: `至少 ${min} 项`, en: `Needs at least ${min} items` };
}

function tooBig(origin: string, max: number): Text {
  if (origin === 'string') {
    return { zh: `不能超过 ${max} 个字符`, en: `Can have at most ${max} characters` };
  }
  if (origin === 'array') return { zh: `不能超过 ${max} 项`, en: `Can have at most ${max} items` };
  return { zh: `不能大于 ${max}`, en: `Must be at most ${max}` };
}
