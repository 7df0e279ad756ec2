/** A reason not to start that whoever runs the service can mend. Its message is one line. */
export class StartupError extends Error {}
