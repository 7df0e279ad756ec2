/** A reason not to start that whoever runs the service can mend. Its message is one line. */
export class StartupError extends Error {}

/** In one line. A failed query's own message quotes its values, so its cause is given. */
export function causeOf(error: unknown): string {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const reason = cause instanceof Error ? cause.message : JSON.stringify(cause);
  return reason.split('\n')[0] ?? '';
}
