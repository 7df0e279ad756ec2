import type { Text } from '@/lib/common/locale';
import { badValue, refused } from '../refusal';
import { violates } from './queries';

const TAKEN = { zh: '已有记录使用该值', en: 'Another record has this already' };

/** For `catch`: blames a field for breaking a unique constraint. */
export function whenTaken(
  constraint: string,
  field: string,
  text: Text = TAKEN,
): (error: unknown) => never {
  return (error) => {
    throw violates(error, constraint) ? badValue(field, text) : error;
  };
}

const FOREIGN_KEY_VIOLATION = '23503';

/** For `catch` on a delete: other rows still refer to this one. */
export function whenInUse(text: Text): (error: unknown) => never {
  return (error) => {
    const { cause } = error as { cause?: { code?: string } };
    throw cause?.code === FOREIGN_KEY_VIOLATION ? refused(text) : error;
  };
}
