let playing: HTMLMediaElement | undefined;
let otherWindows: BroadcastChannel | undefined;

/** Call it as a player starts: it stops whichever was playing, in this window or in another. */
export function playAlone(player: HTMLMediaElement): void {
  if (playing !== player) playing?.pause();
  playing = player;
  otherWindows ??= Object.assign(new BroadcastChannel('hrm-playing'), {
    onmessage: () => playing?.pause(),
  });
  otherWindows.postMessage(null);
}
