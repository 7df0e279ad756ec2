/**
 * A build step for the data grid's one file of Material parts. The grid imports every part that its
 * filter panel, toolbar and footer could need, and our lists show none of those. This turns those
 * imports into lazy ones, so they still work if a list ever does, and cost nothing until then.
 */

const SELDOM_USED = `Autocomplete Badge Chip CircularProgress Divider FormControl FormControlLabel
  InputAdornment InputLabel LinearProgress ListItemIcon ListItemText MenuItem MenuList Select
  Skeleton Switch Tab TablePagination Tabs TextField TextareaAutosize ToggleButton`.split(/\s+/);

const IMPORT = /^import (\w+)(?:, (\{[^}]*\}))? from '(@mui\/material\/(\w+))';$/gm;

/** @param {string} source */
module.exports = function lazyGridParts(source) {
  return source.replace(IMPORT, (line, name, named, from, part) => {
    if (!SELDOM_USED.includes(part)) return line;
    const lazy = `const ${name} = React.lazy(() => import('${from}'));`;
    return named ? `import ${named} from '${from}'; ${lazy}` : lazy;
  });
};
