import type { DraftPlace, KeptDraft } from './draft';

// What the server has not yet taken stays in the browser, which outlasts a session and an outage.

export interface BrowserDraft extends KeptDraft {
  savedAt: number;
}

function nameOf({ userId, emailId, key }: DraftPlace): string {
  return `hrm-draft:${userId}:${emailId}:${key}`;
}

/** False where storage is refused or full. An older copy then goes, or it would pass for the newest. */
export function keepInBrowser(place: DraftPlace, draft: KeptDraft): boolean {
  try {
    localStorage.setItem(nameOf(place), JSON.stringify({ ...draft, savedAt: Date.now() }));
    return true;
  } catch {
    dropFromBrowser(place);
    return false;
  }
}

export function dropFromBrowser(place: DraftPlace): void {
  try {
    localStorage.removeItem(nameOf(place));
  } catch {
    // Where storage is refused, nothing was kept.
  }
}

export function readFromBrowser(place: DraftPlace): BrowserDraft | undefined {
  try {
    return JSON.parse(localStorage.getItem(nameOf(place)) ?? '') as BrowserDraft;
  } catch {
    return undefined;
  }
}

export function listInBrowser(userId: string, emailId: string): (BrowserDraft & { key: string })[] {
  const prefix = nameOf({ userId, emailId, key: '' });
  try {
    return Object.keys(localStorage)
      .filter((name) => name.startsWith(prefix))
      .flatMap((name) => {
        const key = name.slice(prefix.length);
        const draft = readFromBrowser({ userId, emailId, key });
        return draft ? { ...draft, key } : [];
      });
  } catch {
    return [];
  }
}
