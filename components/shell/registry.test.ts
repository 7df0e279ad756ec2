import { expect, test } from '@jest/globals';
import { EXISTING_SCREENS } from '@/lib/common/existing-screens';
import { UNAVAILABLE } from '@/lib/common/existing-server';
import { SCREENS } from './registry';

test('the screens that the map and the doctor know are those that need no bundled server', () => {
  const offered = SCREENS.filter(
    ({ bundledOnly, path }) => !bundledOnly && !path.startsWith(UNAVAILABLE),
  );
  expect(offered.flatMap(({ path, aliases = [] }) => [path, ...aliases]).sort()).toEqual(
    [...EXISTING_SCREENS].sort(),
  );
});
