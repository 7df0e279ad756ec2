import { defineMessages } from '@/lib/client/i18n';

export const uploadMessages = defineMessages({
  zh: {
    stillUploading: '文件还在上传，请稍候再保存',
    dropOrChoose: '将文件拖到此处，或点击上传',
    wrongType: (types: string) => `文件格式不正确, 请上传${types}格式文件!`,
    tooLarge: (megabytes: number) => `上传文件大小不能超过 ${megabytes} MB!`,
    tooMany: (count: number) => `上传文件数量不能超过 ${count} 个!`,
    refused: '文件上传失败',
    broken: (cause: string) => `文件上传失败，错误信息：${cause}`,
    tryAgain: '上传失败, 请重试',
    uploaded: '上传成功',
    cancel: (name: string) => `取消上传 ${name}`,
  },
  en: {
    stillUploading: 'A file is still uploading. Save when it is done.',
    dropOrChoose: 'Drop files here, or click to choose',
    wrongType: (types) => `Wrong file format. Please upload ${types} files.`,
    tooLarge: (megabytes) => `Uploads can't be larger than ${megabytes} MB.`,
    tooMany: (count) => `No more than ${count} files can be uploaded.`,
    refused: 'The upload failed',
    broken: (cause) => `The upload failed: ${cause}`,
    tryAgain: 'The upload failed; please try again',
    uploaded: 'Uploaded',
    cancel: (name) => `Cancel the upload of ${name}`,
  },
});
