import { daysFrom } from '@/lib/common/days';
import type { AnnouncedDay } from './rules/special-days';

type Holiday = [name: string, first: string, last: string, ...makeUpDays: string[]];

function yearOf(
  year: number,
  source: string,
  holidays: Holiday[],
): { year: number; source: string; days: AnnouncedDay[] } {
  const days = holidays.flatMap(([name, first, last, ...makeUp]) => [
    ...daysFrom(`${year}-${first}`, `${year}-${last}`).map((date) => ({
      date,
      name,
      isOffDay: true,
    })),
    ...makeUp.map((day) => ({ date: `${year}-${day}`, name, isOffDay: false })),
  ]);
  return { year, source, days };
}

/** From the notices of the General Office of the State Council. */
export const OFFICIAL_YEARS = [
  yearOf(2025, '国办发明电〔2024〕12号', [
    ['元旦', '01-01', '01-01'],
    ['春节', '01-28', '02-04', '01-26', '02-08'],
    ['清明节', '04-04', '04-06'],
    ['劳动节', '05-01', '05-05', '04-27'],
    ['端午节', '05-31', '06-02'],
    ['国庆节、中秋节', '10-01', '10-08', '09-28', '10-11'],
  ]),
  yearOf(2026, '国办发明电〔2025〕7号', [
    ['元旦', '01-01', '01-03', '01-04'],
    ['春节', '02-15', '02-23', '02-14', '02-28'],
    ['清明节', '04-04', '04-06'],
    ['劳动节', '05-01', '05-05', '05-09'],
    ['端午节', '06-19', '06-21'],
    ['中秋节', '09-25', '09-27'],
    ['国庆节', '10-01', '10-07', '09-20', '10-10'],
  ]),
  yearOf(2027, '国办发明电〔2026〕10号', [
    ['元旦', '01-01', '01-03'],
    ['春节', '02-05', '02-13', '01-31', '02-14'],
    ['清明节', '04-03', '04-05'],
    ['劳动节', '05-01', '05-05', '05-08'],
    ['端午节', '06-09', '06-09'],
    ['中秋节', '09-15', '09-15'],
    ['国庆节', '10-01', '10-07', '09-26', '10-09'],
  ]),
];
