import { expect, test } from '@jest/globals';
import { readListState } from './list-state';

const filters: any[] = [
  { kind: 'search', name: 'keyword' },
  { kind: 'keywords', name: 'subjectList' },
  { kind: 'period' },
];
const read = (search: string) => readListState(new URLSearchParams(search), filters);

test('a period runs from the start of its first day to the end of its last', () => {
  expect(read('startDate=2026-01-01&endDate=2026-01-31').filters).toEqual({
    startDate: '2026-01-01 00:00:00',
    endDate: '2026-01-31 23:59:59',
  });
});

test('only declared filters with a value reach the request', () => {
  expect(read('keyword=+&subjectList=a&subjectList=&subjectList=b&id=3').filters).toEqual({
    subjectList: ['a', 'b'],
  });
});

test.each(['', 'page=0&limit=7', 'page=1.5&limit=1000', 'page=x&limit=x'])(
  '"%s" is the first page of 20',
  (search) => {
    expect(read(search)).toMatchObject({ page: 1, limit: 20 });
  },
);
