import {
  createCipheriv,
  createDecipheriv,
  createHash,
  createHmac,
  hkdfSync,
  randomBytes,
} from 'node:crypto';

const IV_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts what is stored, as `v1.` and the base64url of IV, tag and AES-256-GCM ciphertext. */
export class Cipher {
  readonly #key: Buffer;
  readonly #digestKey: Buffer;

  constructor(dataKey: string) {
    this.#key = Buffer.from(hkdfSync('sha256', dataKey, '', 'hrm stored secrets v1', 32));
    this.#digestKey = Buffer.from(hkdfSync('sha256', dataKey, '', 'hrm digests v1', 32));
  }

  /** The same for the same text, so that equal secrets can be found. It is keyed against guessing. */
  digest(text: string): string {
    return createHmac('sha256', this.#digestKey).update(text).digest('base64url');
  }

  encrypt(text: string | Buffer): string {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.#key, iv);
    const body = Buffer.concat([cipher.update(text), cipher.final()]);
    return `v1.${Buffer.concat([iv, cipher.getAuthTag(), body]).toString('base64url')}`;
  }

  /** Throws when the key is wrong or the text has been altered. */
  decrypt(stored: string): string {
    return this.decryptBytes(stored).toString('utf8');
  }

  decryptBytes(stored: string): Buffer {
    const bytes = Buffer.from(stored.slice('v1.'.length), 'base64url');
    const decipher = createDecipheriv('aes-256-gcm', this.#key, bytes.subarray(0, IV_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
    const body = bytes.subarray(IV_BYTES + TAG_BYTES);
    return Buffer.concat([decipher.update(body), decipher.final()]);
  }
}

export function randomToken(): string {
  return randomBytes(32).toString('base64url');
}

/** What the database keeps of a token, so that a copy of the database opens no session. */
export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('base64url');
}
