import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { escapeHtml } from './escape-html';
import {
  fillTemplate,
  findUnknownVariable,
  keysToLabels,
  labelsToKeys,
} from './template-variables';

const variables = [
  { key: 'name', label: '姓名', value: '<b>张三</b> {{city}} $&' },
  { key: 'city', label: '城市' },
];

test('values go in as text, and what has none is marked for the writer', () => {
  expect(fillTemplate('{{ name }}/{{city}}/{{？ 时间}}/{{city}}', variables, escapeHtml)).toEqual({
    text: '&lt;b&gt;张三&lt;/b&gt; {{city}} $&amp;/【城市】/【时间】/【城市】',
    blanks: ['城市', '时间'],
  });
});

test.each([
  ['{{name}} {{?时间}} {{&nbsp;city}}', undefined],
  ['{{salary}}', 'salary'],
  ['{{na<b>me</b>}}', 'na<b>me</b>'],
  ['{{?<b>时间</b>}}', '?<b>时间</b>'],
  ['{{?}}', '?'],
])('the unknown variable in %s is %s', (template, unknown) => {
  expect(findUnknownVariable(template, ['name', 'city'])).toBe(unknown);
});

test('showing keys as labels and storing them again changes nothing', () => {
  const piece = fc.constantFrom('{{name}}', '{{city}}', '{{?时间}}', '姓名', '{ }', ' ', '<p>');
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const shown = keysToLabels(pieces.join(''), variables);
      expect(shown).not.toContain('{{name}}');
      expect(labelsToKeys(shown, variables)).toBe(pieces.join(''));
    }),
    { seed: 1 },
  );
});
