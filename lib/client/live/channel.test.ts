import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { Channel } from './channel';

let sockets: any[], events: unknown[], channel: Channel;
const pass = (seconds: number) => jest.advanceTimersByTime(seconds * 1000);
const last = () => sockets.at(-1);

beforeEach(() => {
  jest.useFakeTimers();
  [sockets, events] = [[], []];
  const dial = () => {
    sockets.push({ send: jest.fn(), close: jest.fn() });
    return last();
  };
  channel = new Channel(dial, {
    onOpen: () => events.push('open'),
    onFrame: (frame) => events.push(frame),
    onClose: (reason) => events.push(reason),
  });
  channel.connect();
  last().onopen();
});
afterEach(() => void jest.useRealTimers());

test('pings after 50 s of silence, counted from whatever was last heard', () => {
  pass(49);
  last().onmessage({ data: 'pong' });
  pass(49.999);
  expect(last().send).not.toHaveBeenCalled();
  pass(0.001);
  expect(last().send.mock.calls).toEqual([['{"content":"ping"}']]);
});

test('stays up for as long as pings are answered', () => {
  for (let round = 0; round < 20; round++) {
    pass(99);
    last().onmessage({ data: 'pong' });
  }
  expect([sockets.length, last().send.mock.calls.length, events]).toEqual([1, 20, ['open']]);
});

test('hangs up 50 s after an unanswered ping, and dials again 30 s later', () => {
  pass(99.999);
  expect(last().close).not.toHaveBeenCalled();
  pass(0.001);
  expect(last().close).toHaveBeenCalled();
  expect(events).toEqual(['open', 'lost']);
  pass(29.999);
  expect(sockets).toHaveLength(1);
  pass(0.001);
  expect(sockets).toHaveLength(2);
});

test('keeps trying every 30 s, with one retry pending at a time', () => {
  for (let tries = 1; tries <= 10; tries++) {
    last().onclose({ code: 1006 });
    expect(jest.getTimerCount()).toBe(1);
    pass(30);
    expect(sockets).toHaveLength(tries + 1);
  }
});

test('gives up a dial that neither opens nor fails', () => {
  channel.connect();
  pass(80);
  expect(sockets).toHaveLength(3);
});

test('coming back online dials at once, in place of the pending retry', () => {
  last().onclose({ code: 1006 });
  pass(5);
  channel.connect();
  last().onopen();
  pass(45);
  expect(sockets).toHaveLength(2);
});

test("tells a session's end from a lost connection, and does nothing once stopped", () => {
  last().onclose({ code: 4501 });
  expect(events).toEqual(['open', 'sessionEnded']);
  channel.stop();
  pass(1000);
  expect(sockets).toHaveLength(1);
});

test.each([
  ['{"data":"{\\"title\\":\\"a\\"}"}', { data: '{"title":"a"}' }],
  ['{"data":{"title":"a"}}', { data: '{"title":"a"}' }],
  ['{"title":"a"}', { data: '{"title":"a"}' }],
  ['{"refresh":["GET /a"]}', { refresh: ['GET /a'] }],
  ['null', undefined],
  ['<html>', undefined],
])('reads the frame %s', (data, frame) => {
  last().onmessage({ data });
  expect(events[1]).toEqual(frame);
});
