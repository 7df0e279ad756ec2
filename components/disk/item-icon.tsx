import ArticleOutlined from '@mui/icons-material/ArticleOutlined';
import AudiotrackOutlined from '@mui/icons-material/AudiotrackOutlined';
import Folder from '@mui/icons-material/Folder';
import FolderZipOutlined from '@mui/icons-material/FolderZipOutlined';
import ImageOutlined from '@mui/icons-material/ImageOutlined';
import InsertDriveFileOutlined from '@mui/icons-material/InsertDriveFileOutlined';
import MovieOutlined from '@mui/icons-material/MovieOutlined';
import PictureAsPdfOutlined from '@mui/icons-material/PictureAsPdfOutlined';
import SlideshowOutlined from '@mui/icons-material/SlideshowOutlined';
import TableChartOutlined from '@mui/icons-material/TableChartOutlined';
import type { ReactNode } from 'react';
import type { Tone } from '@/components/ui/theme';

const KINDS: [RegExp, typeof Folder, Tone][] = [
  [/\.pdf$/i, PictureAsPdfOutlined, 'error'],
  [/\.(docx?|wps|odt|rtf|txt|md)$/i, ArticleOutlined, 'primary'],
  [/\.(xlsx?|et|ods|csv|tsv)$/i, TableChartOutlined, 'success'],
  [/\.(pptx?|dps|odp|key)$/i, SlideshowOutlined, 'warning'],
  [/\.(png|jpe?g|gif|webp|bmp|avif|svg|heic)$/i, ImageOutlined, 'warning'],
  [/\.(mp3|wav|m4a|aac|ogg|flac|amr)$/i, AudiotrackOutlined, 'success'],
  [/\.(mp4|webm|mov|mkv|avi)$/i, MovieOutlined, 'primary'],
  [/\.(zip|rar|7z|gz|tar)$/i, FolderZipOutlined, 'info'],
];

export function ItemIcon({ name, isFolder }: { name: string; isFolder: boolean }): ReactNode {
  if (isFolder) return <Folder sx={{ fontSize: 22, color: '#f0b33c' }} />;
  const [, Icon = InsertDriveFileOutlined, tone = 'info'] =
    KINDS.find(([pattern]) => pattern.test(name)) ?? [];
  return <Icon color={tone} sx={{ fontSize: 22 }} />;
}
