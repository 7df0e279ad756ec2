import { openAsBlob } from 'node:fs';
import { extname } from 'node:path';
import { parseBlob, parseFile, type IFormat } from 'music-metadata';
import type { Upload } from '@/hrmserver/platform/http/read-upload';
import { badValue } from '@/hrmserver/platform/refusal';
import { AUDIO_TYPES } from '@/lib/contract/recordings';
import { findFirstFrame } from './audio-frames';

const TYPES = AUDIO_TYPES.join('/');
const LONGEST_BELIEVED = 7 * 24 * 3600;
const SEARCHED_BYTES = 64 * 1024;
const OPTIONS = { skipCovers: true, skipPostHeaders: true };

interface Audio {
  mediaType: string;
  duration?: number;
}

function mediaTypeOf({ container = '', codec = '', sampleRate }: IFormat): string | undefined {
  // An MP4's container is given as its brands, which vary with the recorder. QuickTime's has no rate.
  if (/m4a|mp4|iso|3gp|dash|qt/i.test(container)) {
    return sampleRate || codec.includes('AAC') ? 'audio/mp4' : undefined;
  }
  if (!sampleRate) return undefined;
  if (container === 'MPEG') return 'audio/mpeg';
  if (container.startsWith('ADTS')) return 'audio/aac';
  return container === 'WAVE' ? 'audio/wav' : undefined;
}

async function audioIn(parsing: Promise<{ format: IFormat }>): Promise<Audio | undefined> {
  const { format } = await parsing.catch(() => ({ format: undefined }));
  const mediaType = format && mediaTypeOf(format);
  return mediaType ? { mediaType, duration: format.duration } : undefined;
}

async function readAudio(path: string): Promise<Audio | undefined> {
  const file = await openAsBlob(path);
  const head = Buffer.from(await file.slice(0, SEARCHED_BYTES).arrayBuffer());
  const text = head.toString('latin1');
  const readAs = (type: string, from = 0): Promise<Audio | undefined> =>
    audioIn(parseBlob(file.slice(from, file.size, type), OPTIONS));

  // Browsers play what the parser gives up on: RF64, and the zero sizes that a flat battery leaves.
  if (/^(RIFF|RF64)....WAVE/s.test(text)) {
    const hasSound = text.includes('fmt ') && /data.{64}/s.test(text);
    return (await readAs('audio/wav')) ?? (hasSound ? { mediaType: 'audio/wav' } : undefined);
  }
  // The path has no extension, so the parser is chosen by content.
  const recognised = await audioIn(parseFile(path, OPTIONS));
  if (recognised) return recognised;
  // Android's recorders brand their MP4 as 3GP, for which no parser is chosen.
  if (text.startsWith('ftyp', 4)) return readAs('audio/mp4');
  const start = findFirstFrame(head);
  return start === undefined ? undefined : readAs('audio/mpeg', start);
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
  const audio = await readAudio(path);
  if (!audio) {
    throw badValue('file', {
      zh: `文件已损坏、没有声音，或内容不是 ${TYPES} 格式的音频`,
      en: `The file is damaged, has no sound, or does not hold ${TYPES} audio`,
    });
  }
  const { mediaType, duration = 0 } = audio;
  const isKnown = duration > 0 && duration < LONGEST_BELIEVED;
  return { mediaType, seconds: isKnown ? Math.ceil(duration) : undefined };
}
