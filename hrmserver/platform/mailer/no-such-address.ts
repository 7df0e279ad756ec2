/** RFC 3463's bad mailbox, bad domain, moved and disabled, and RFC 7505's domain without mail. */
const ADDRESS_STATUS = /(?<![\d.])5\.(1\.(1|2|6|10)|2\.1)(?!\.?\d)/;

/** For the servers, most Chinese ones among them, that give no such status. */
const ADDRESS_WORDS =
  /(user|mailbox|recipient|address|account)[^.;]{0,20}(unknown|not found|not exist|doesn't exist)|unknown (user|recipient)|no such (user|mailbox|recipient)|invalid (user|recipient|mailbox)|不存在/i;

/** `DT:`, `MI:` and `RP:` begin NetEase's codes for spam, and for the sender's limits. */
const OTHER_CAUSE =
  /sender|mail from|spam|junk|quota|full|limit|too many|frequen|block|blacklist|policy|auth|relay|\b(DT|MI|RP):|(?<![\d.])5\.[37]\.\d|发件|垃圾|已满|频率/i;

/**
 * Whether a server's final refusal says that the address itself is dead. One that is about the
 * sender, a quota or spam never does, whatever else it says.
 */
export function meansNoSuchAddress(refusal: string): boolean {
  const words = refusal
    .slice(0, 2000)
    .split(/\s+/)
    .filter((word) => !/@|:\/\//.test(word))
    .join(' ');
  return !OTHER_CAUSE.test(words) && (ADDRESS_STATUS.test(words) || ADDRESS_WORDS.test(words));
}
