import { refused } from '@/hrmserver/platform/refusal';
import type { Generator } from '../tables';
import { contractFile } from './contract';
import { screenFiles } from './screens';
import { serverFiles } from './server';
import { featureOf, type Feature, type GeneratedFile } from './writing';

function stepsFile({ feature, name, tableName }: Feature): GeneratedFile {
  const content = `# Adding ${feature}

1. Unpack these files into a checkout, keeping any of your own with the same names, and delete this one.
2. Add \`${name}Module\` to \`hrmserver/wiring.ts\`, and \`...${name}Screens\` to \`components/shell/registry.ts\`.
3. If \`${tableName}\` is already in a \`tables.ts\`, import it from there instead of the new one. Otherwise
   add its indexes and references, and run \`npm run migration -- --name=${feature}\`. That migration
   creates the table, so drop a draft of it from your own database first.
4. Run \`npm run format\`, start the portal, and give the new page to a role.
`;
  return { path: `adding-${feature}.md`, content };
}

export function generate(generator: Generator): GeneratedFile[] {
  const feature = featureOf(generator);
  const unfillable = generator.columns.find(({ kind, isNeeded }) => kind === 'other' && isNeeded);
  if (unfillable) {
    const { name, sqlType } = unfillable;
    throw refused({
      zh: `列 ${name}（${sqlType}）必须有值，但生成器不支持它；请给它默认值或允许为空`,
      en: `The column ${name} (${sqlType}) needs a value and can't be generated; give it a default or let it be null`,
    });
  }
  if (feature.inForm.length === 0 || !feature.columns.some(({ inList }) => inList)) {
    throw refused({
      zh: '列表和表单都至少需要一列',
      en: 'The list and the form each need at least one column',
    });
  }
  return [
    contractFile(feature),
    ...serverFiles(feature),
    ...screenFiles(feature),
    stepsFile(feature),
  ];
}
