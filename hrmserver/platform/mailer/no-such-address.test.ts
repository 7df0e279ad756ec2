import { expect, test } from '@jest/globals';
import { meansNoSuchAddress } from './no-such-address';

test.each([
  '550 5.1.1 <a@corp.test>: Recipient address rejected: User unknown in virtual mailbox table',
  "550 5.1.1 <spam.sender@corp.test> User doesn't exist: spam.sender@corp.test",
  '550 User not found: a@163.com',
  '550 Mailbox not found. http://service.mail.example/help?limit=1',
  '550 5.1.10 RESOLVER.ADR.RecipientNotFound',
  '550 收件人邮箱不存在',
])('%s condemns the address', (refusal) => {
  expect(meansNoSuchAddress(refusal)).toBe(true);
});

test.each([
  '553 5.7.1 <hr@corp.test>: Sender address rejected: not owned by user bob@corp.test',
  '550 5.1.0 <hr@corp.test>: Sender address rejected: User unknown',
  '553 Mail from must equal authorized user',
  '501 mail from address must be same as authorization user',
  "440 mail from account doesn't conform with authentication",
  '554 DT:SPM 163 smtp7',
  '550 RP:RCL',
  '550 RP:TRC',
  '552 5.2.2 Mailbox full',
  '550 5.1.1 Rejected as spam',
  '550 Refused by 10.5.1.1',
  '550 Rejected',
])('%s does not', (refusal) => {
  expect(meansNoSuchAddress(refusal)).toBe(false);
});
