/** A failure that the person at the terminal can mend. It is shown as one line, with no stack. */
export class CommandError extends Error {}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
