import { describe } from '@jest/globals';
import { hasParts, type Part } from './parts';

/** `describe` where the parts are installed, else `describe.skip`: `needs('mail')('sync', …)`. */
export function needs(...parts: Part[]) {
  return hasParts(...parts) ? describe : describe.skip;
}
