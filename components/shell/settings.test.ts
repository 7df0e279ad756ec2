import { expect, test } from '@jest/globals';
import { darken, getContrastRatio } from '@mui/material/styles';
import fc from 'fast-check';
import { readableShade } from './appearance';
import { DEFAULT_SETTINGS, directoryKey, parseSettings, withDirectory } from './settings';

test('a damaged setting takes its default, and the others stand', () => {
  const stored = { theme: 'red}*{', size: 'huge', topNav: true, tagsView: 'no', directories: [1] };
  expect(parseSettings(JSON.stringify(stored))).toEqual({ ...DEFAULT_SETTINGS, topNav: true });
  for (const text of [undefined, '', 'null', '{']) {
    expect(parseSettings(text)).toEqual(DEFAULT_SETTINGS);
  }
});

test('the latest directories are remembered, within the size of a cookie', () => {
  let { directories } = DEFAULT_SETTINGS;
  for (let index = 0; index < 200; index++) {
    directories = withDirectory(directories, directoryKey(`/邮件/很长的邮箱名称${index}`), false);
  }
  const last = directories.at(-1)![0];
  const reopened = withDirectory(directories, last, true);
  expect(reopened.filter(([key]) => key === last)).toEqual([[last, true]]);
  expect(reopened).toHaveLength(40);
  const cookie = encodeURIComponent(JSON.stringify({ ...DEFAULT_SETTINGS, directories }));
  expect(cookie.length).toBeLessThan(2000);
});

test('any theme colour gives a shade that meets AA, as text and under a label', () => {
  const color = fc.nat(0xffffff).map((value) => `#${value.toString(16).padStart(6, '0')}`);
  fc.assert(
    fc.property(color, (theme) => {
      const [light, dark] = [readableShade(theme, 'light'), readableShade(theme, 'dark')];
      for (const ground of ['#ffffff', darken('#f4f5f7', 0.06)]) {
        expect(getContrastRatio(light, ground)).toBeGreaterThanOrEqual(4.5);
      }
      for (const ground of ['#181b20', '#08182b']) {
        expect(getContrastRatio(dark, ground)).toBeGreaterThanOrEqual(4.5);
      }
    }),
    { seed: 1, examples: [['#ffffff'], ['#000000'], ['#ffff00'], ['#409eff']] },
  );
});
