import { extname } from 'node:path';
import { parseFile, type IFormat } from 'music-metadata';
import type { Upload } from '@/hrmserver/platform/http/read-upload';
import { badValue } from '@/hrmserver/platform/refusal';
import { AUDIO_TYPES } from '@/lib/contract/recordings';

const TYPES = AUDIO_TYPES.join('/');
const LONGEST_BELIEVED = 7 * 24 * 3600;

function mediaTypeOf({ container = '', trackInfo, sampleRate }: IFormat): string | undefined {
  if (!sampleRate) return undefined;
  if (container === 'MPEG') return 'audio/mpeg';
  if (container.startsWith('ADTS')) return 'audio/aac';
  if (container === 'WAVE') return 'audio/wav';
  // An MP4's container is given as its brands, which vary with the recorder.
  const isMp4 = /m4a|mp4|iso|3gp|dash|qt/i.test(container) && trackInfo.some(({ audio }) => audio);
  return isMp4 ? 'audio/mp4' : undefined;
}

/** Goes by what the file holds: phones often save one of these formats under another's name. */
export async function checkAudio({
  name,
  path,
}: Upload): Promise<{ mediaType: string; seconds?: number }> {
  if (!AUDIO_TYPES.includes(extname(name).slice(1).toLowerCase())) {
    throw badValue('file', {
      zh: `文件格式不正确, 请上传${TYPES}格式文件!`,
      en: `Wrong file format. Please upload ${TYPES} files.`,
    });
  }
  // The path has no extension, so the parser is chosen by content too.
  const parsed = await parseFile(path, { skipCovers: true, skipPostHeaders: true }).catch(
    () => undefined,
  );
  const mediaType = parsed && mediaTypeOf(parsed.format);
  if (!mediaType) {
    throw badValue('file', {
      zh: `文件已损坏、没有声音，或内容不是 ${TYPES} 格式的音频`,
      en: `The file is damaged, has no sound, or does not hold ${TYPES} audio`,
    });
  }
  const { duration = 0 } = parsed.format;
  const isKnown = duration > 0 && duration < LONGEST_BELIEVED;
  return { mediaType, seconds: isKnown ? Math.ceil(duration) : undefined };
}
