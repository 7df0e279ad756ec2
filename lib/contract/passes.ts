import { line, requiredLine, rule } from './fields';

/** A link's token, or the key that it and a code give. */
export const passSecret = requiredLine(200);

/** As it came in a mail, perhaps pasted with spaces or typed in full width. */
export const mailedCode = line(20)
  .overwrite((typed) => typed.normalize('NFKC').replace(/\s/g, ''))
  .refine((code) => /^\d{6}$/.test(code), rule({ zh: '应为 6 位数字', en: 'Must be 6 digits' }));
