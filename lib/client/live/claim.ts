const STORE = 'shown';
const FORGET_AFTER_MS = 24 * 60 * 60 * 1000;

/** Lets a window that is in view get there first. */
const HIDDEN_WINDOW_DELAY_MS = 700;

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** FNV-1a, so that no message's text is left in the browser. Plain HTTP has no `crypto.subtle`. */
function fingerprint(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

/**
 * True in exactly one of the windows that received this text within `sameWithinMs` of each other.
 * IndexedDB decides, as its transactions exclude each other across windows; Web Locks would too,
 * but plain HTTP has none. Without IndexedDB every window wins, which beats none.
 */
export async function claimAcrossWindows(text: string, sameWithinMs: number): Promise<boolean> {
  const receivedAt = Date.now();
  if (document.hidden) await new Promise((resolve) => setTimeout(resolve, HIDDEN_WINDOW_DELAY_MS));
  try {
    const opening = indexedDB.open('hrm-messages', 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await settled(opening);
    const store = database.transaction(STORE, 'readwrite').objectStore(STORE);
    database.close();

    const all = ((await settled(store.get('all'))) ?? []) as [key: number, at: number][];
    const key = fingerprint(text);
    if (all.some(([seen, at]) => seen === key && Math.abs(receivedAt - at) < sameWithinMs)) {
      return false;
    }
    const recent = all.filter(([, at]) => receivedAt - at < FORGET_AFTER_MS).slice(-500);
    store.put([...recent, [key, receivedAt]], 'all');
    return true;
  } catch {
    return true;
  }
}
