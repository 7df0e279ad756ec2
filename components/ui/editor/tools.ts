import FormatAlignLeft from '@mui/icons-material/FormatAlignLeft';
import FormatBold from '@mui/icons-material/FormatBold';
import FormatClear from '@mui/icons-material/FormatClear';
import FormatColorFill from '@mui/icons-material/FormatColorFill';
import FormatColorText from '@mui/icons-material/FormatColorText';
import FormatItalic from '@mui/icons-material/FormatItalic';
import FormatListBulleted from '@mui/icons-material/FormatListBulleted';
import FormatListNumbered from '@mui/icons-material/FormatListNumbered';
import FormatQuote from '@mui/icons-material/FormatQuote';
import FormatSize from '@mui/icons-material/FormatSize';
import FormatUnderlined from '@mui/icons-material/FormatUnderlined';
import ImageOutlined from '@mui/icons-material/ImageOutlined';
import LinkIcon from '@mui/icons-material/Link';
import Redo from '@mui/icons-material/Redo';
import StrikethroughS from '@mui/icons-material/StrikethroughS';
import TableChartOutlined from '@mui/icons-material/TableChartOutlined';
import Title from '@mui/icons-material/Title';
import Undo from '@mui/icons-material/Undo';
import type { ChainedCommands } from '@tiptap/react';
import type { ComponentType } from 'react';
import type { editorMessages } from './messages';

type Name = keyof (typeof editorMessages)['zh'];
export type Apply = (chain: ChainedCommands) => ChainedCommands;

export interface Choice {
  name: Name;
  apply: Apply;
  swatch?: string;
}

export interface Tool {
  /** Its message, and the mark or node that makes it look pressed. */
  name: Name;
  Icon: ComponentType;
  /** A tool applies at once or offers choices. The link and the picture ask for something first. */
  apply?: Apply;
  choices?: Choice[];
  startsGroup?: boolean;
}

const size = (name: Name, pixels: number): Choice => ({
  name,
  apply: (chain) => chain.setFontSize(`${pixels}px`),
});
const ink = (name: Name, swatch: string): Choice => ({
  name,
  swatch,
  apply: (chain) => chain.setColor(swatch),
});
const marker = (name: Name, swatch: string): Choice => ({
  name,
  swatch,
  apply: (chain) => chain.setBackgroundColor(swatch),
});

const SIZES: Choice[] = [
  size('small', 12),
  { name: 'usual', apply: (chain) => chain.unsetFontSize() },
  size('large', 18),
  size('huge', 24),
];

const INKS: Choice[] = [
  { name: 'usual', apply: (chain) => chain.unsetColor() },
  ink('red', '#d83931'),
  ink('orange', '#c96a00'),
  ink('green', '#2a8a2a'),
  ink('blue', '#2f6fed'),
  ink('grey', '#7a808a'),
];

const MARKERS: Choice[] = [
  { name: 'none', apply: (chain) => chain.unsetBackgroundColor() },
  marker('yellow', '#fff3a3'),
  marker('green', '#d3f2cf'),
  marker('blue', '#d6e6ff'),
  marker('red', '#fddad8'),
];

const ALIGNMENTS: Choice[] = [
  { name: 'alignLeft', apply: (chain) => chain.setTextAlign('left') },
  { name: 'alignCenter', apply: (chain) => chain.setTextAlign('center') },
  { name: 'alignRight', apply: (chain) => chain.setTextAlign('right') },
];

const TABLE: Choice[] = [
  { name: 'insertTable', apply: (chain) => chain.insertTable({ rows: 3, cols: 3 }) },
  { name: 'addRowBefore', apply: (chain) => chain.addRowBefore() },
  { name: 'addRowAfter', apply: (chain) => chain.addRowAfter() },
  { name: 'addColumnBefore', apply: (chain) => chain.addColumnBefore() },
  { name: 'addColumnAfter', apply: (chain) => chain.addColumnAfter() },
  { name: 'mergeCells', apply: (chain) => chain.mergeCells() },
  { name: 'splitCell', apply: (chain) => chain.splitCell() },
  { name: 'deleteRow', apply: (chain) => chain.deleteRow() },
  { name: 'deleteColumn', apply: (chain) => chain.deleteColumn() },
  { name: 'deleteTable', apply: (chain) => chain.deleteTable() },
];

export const TOOLS: Tool[] = [
  { name: 'bold', Icon: FormatBold, apply: (chain) => chain.toggleBold() },
  { name: 'italic', Icon: FormatItalic, apply: (chain) => chain.toggleItalic() },
  { name: 'underline', Icon: FormatUnderlined, apply: (chain) => chain.toggleUnderline() },
  { name: 'strike', Icon: StrikethroughS, apply: (chain) => chain.toggleStrike() },
  { name: 'size', Icon: FormatSize, choices: SIZES, startsGroup: true },
  { name: 'colour', Icon: FormatColorText, choices: INKS },
  { name: 'highlight', Icon: FormatColorFill, choices: MARKERS },
  {
    name: 'heading',
    Icon: Title,
    apply: (chain) => chain.toggleHeading({ level: 2 }),
    startsGroup: true,
  },
  { name: 'align', Icon: FormatAlignLeft, choices: ALIGNMENTS },
  { name: 'bulletList', Icon: FormatListBulleted, apply: (chain) => chain.toggleBulletList() },
  { name: 'orderedList', Icon: FormatListNumbered, apply: (chain) => chain.toggleOrderedList() },
  { name: 'blockquote', Icon: FormatQuote, apply: (chain) => chain.toggleBlockquote() },
  { name: 'link', Icon: LinkIcon, startsGroup: true },
  { name: 'picture', Icon: ImageOutlined },
  { name: 'table', Icon: TableChartOutlined, choices: TABLE },
  {
    name: 'clear',
    Icon: FormatClear,
    apply: (chain) => chain.unsetAllMarks().clearNodes(),
    startsGroup: true,
  },
  { name: 'undo', Icon: Undo, apply: (chain) => chain.undo() },
  { name: 'redo', Icon: Redo, apply: (chain) => chain.redo() },
];
