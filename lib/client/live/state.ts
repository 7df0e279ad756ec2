let isConnected = false;

export function setConnected(connected: boolean): void {
  isConnected = connected;
}

/** Whether the server is telling this window of changes, so that `live` calls need no polling. */
export function isHearingChanges(): boolean {
  return isConnected;
}
