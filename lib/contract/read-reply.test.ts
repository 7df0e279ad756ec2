import { expect, test } from '@jest/globals';
import { listMyMailboxes, listReceivedMail } from './mail';
import { getRouters } from './menus';
import { readReply } from './read-reply';

test('ids become text, numbers numbers, and what is missing empty or absent', () => {
  const sent = {
    total: '41',
    list: [{ id: 7, isRead: '1', subject: null, extra: true }, { id: '9007199254740993' }],
  };
  const { list, total } = readReply(listReceivedMail.reply, sent);
  expect(total).toBe(41);
  expect(list[0]).toMatchObject({ id: '7', isRead: 1, subject: '', attachment: '' });
  expect(Object.keys(list[0]!)).not.toEqual(expect.arrayContaining(['extra']));
  expect(list[0]!.preview).toBeUndefined();
  expect(list[1]!.id).toBe('9007199254740993');
});

test('a list is found bare or wrapped, and nothing is an empty one', () => {
  const box = { id: 1, authorSendData: 1 };
  for (const sent of [[box], { list: [box] }]) {
    expect(readReply(listMyMailboxes.reply, sent)).toMatchObject([
      { id: '1', authorSendData: '1' },
    ]);
  }
  expect(readReply(listReceivedMail.reply, [box])).toMatchObject({ total: 1, list: [{ id: '1' }] });
  expect(readReply(listReceivedMail.reply, null).list).toEqual([]);
});

test('a menu is read to any depth', () => {
  const sent = [
    { path: '/a', children: [{ path: 'b', hidden: true, meta: { title: 'B', menuId: 3 } }] },
  ];
  expect(readReply(getRouters.reply, sent)).toEqual([
    {
      path: '/a',
      hidden: false,
      children: [{ path: 'b', hidden: true, meta: { title: 'B', menuId: '3' } }],
    },
  ]);
});
