import { expect, test } from '@jest/globals';
import { MB } from '@/lib/common/file-size';
import { DOCUMENT_LIMITS, refusalOf } from './limits';
import { uploadMessages } from './messages';

const refusal = (file = {}, others: object[] = [], limits = DOCUMENT_LIMITS) =>
  refusalOf(
    { name: '简历.DOCX', type: '', size: 5 * MB, ...file },
    others,
    limits,
    uploadMessages.zh,
  );

test('a document is admitted by its extension or its media type', () => {
  expect(refusal()).toBeUndefined();
  expect(refusal({ name: 'scan', type: 'application/pdf' })).toBeUndefined();
  expect(refusal({ name: 'a.pdf.exe' })).toBe('文件格式不正确, 请上传doc/xls/ppt/txt/pdf格式文件!');
});

test('size, count and total each have their limit', () => {
  expect(refusal({ size: 5 * MB + 1 })).toBe('上传文件大小不能超过 5 MB!');
  expect(refusal({}, Array(5).fill({}))).toBe('上传文件数量不能超过 5 个!');
  expect(refusal({}, [{ size: 20 * MB }], { bytesInAll: 25 * MB })).toBeUndefined();
  expect(refusal({}, [{ size: 21 * MB }], { bytesInAll: 25 * MB })).toBe(
    '上传文件大小不能超过 25 MB!',
  );
});
