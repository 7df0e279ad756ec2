import type { ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { useLocale } from '@/components/ui/locale';
import { withThousands } from '@/lib/common/decimals';
import type { Read } from '@/lib/contract/call';
import {
  DAILY_WAGE_LABEL,
  EMPLOYMENT_NAMES,
  TERM_LABELS,
  type JobTerms,
  type namedTerms,
} from '@/lib/contract/job-terms';

const OPEN_ENDED = { zh: '无固定期限', en: 'Open-ended' };

export function TermsFacts({ terms }: { terms: Read<typeof namedTerms> }): ReactNode {
  const { locale } = useLocale();
  const label = (name: keyof JobTerms): string => TERM_LABELS[name][locale];
  const { employmentType = 'regular', wage, probationWage } = terms;
  return (
    <Facts
      isRoomy
      items={[
        [label('postId'), terms.postName],
        [label('deptId'), terms.deptName],
        [label('managerId'), terms.managerName],
        [label('rankId'), terms.rankName],
        [label('employmentType'), EMPLOYMENT_NAMES[employmentType][locale]],
        [label('entityId'), terms.entityName],
        [label('workplace'), terms.workplace],
        [label('startDate'), terms.startDate],
        [label('endDate'), terms.endDate || OPEN_ENDED[locale]],
        [label('probationMonths'), Number(terms.probationMonths) || ''],
        [
          employmentType === 'intern' ? DAILY_WAGE_LABEL[locale] : label('wage'),
          wage && withThousands(wage),
        ],
        [label('probationWage'), probationWage && withThousands(probationWage)],
      ]}
    />
  );
}
