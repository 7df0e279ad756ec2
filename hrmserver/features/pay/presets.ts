import { installOnce } from '@/hrmserver/platform/database/installation';
import type { Services } from '@/hrmserver/platform/services';
import type { CityRates, Rounding, Share } from '@/lib/common/contributions';
import type { TaxTable } from './rules/tax';
import { cityProfiles, taxTables } from './tables';

/** The Individual Income Tax Law, as it has stood since 2019. */
export const NATIONAL: TaxTable = {
  allowance: '5000.00',
  bands: [
    { above: '0.00', rate: '3' },
    { above: '36000.00', rate: '10' },
    { above: '144000.00', rate: '20' },
    { above: '300000.00', rate: '25' },
    { above: '420000.00', rate: '30' },
    { above: '660000.00', rate: '35' },
    { above: '960000.00', rate: '45' },
  ],
};

const share = (
  own: string,
  employer: string,
  fixed = '0.00',
  rounding: Rounding = 'fen',
): Share => ({ own, employer, fixed, rounding });

// The floors and caps are those announced for July 2026 to June 2027. The employer's rates, the fund's
// rate and the rounding differ from one company to the next, so they are only usual values.

export const BEIJING: CityRates = {
  insuranceFloor: '7270.00',
  insuranceCap: '36348.00',
  fundFloor: '2540.00',
  fundCap: '36348.00',
  shares: {
    pension: share('8', '16'),
    medical: share('2', '9.8', '3.00'),
    unemployment: share('0.5', '0.5'),
    injury: share('0', '0.2'),
    fund: share('12', '12', '0.00', 'yuan'),
  },
};

const SHANGHAI: CityRates = {
  insuranceFloor: '7546.00',
  insuranceCap: '37731.00',
  fundFloor: '2740.00',
  fundCap: '37731.00',
  shares: { ...BEIJING.shares, medical: share('2', '9'), fund: share('7', '7', '0.00', 'yuan') },
};

export function installRates({ db }: Services): Promise<void> {
  return installOnce(db, 'pay-rates', async (tx) => {
    // Taxing a bonus apart is allowed until the end of 2027.
    await tx.insert(taxTables).values([
      { ...NATIONAL, year: 2019, allowsBonusApart: true },
      { ...NATIONAL, year: 2028, allowsBonusApart: false },
    ]);
    await tx.insert(cityProfiles).values([
      { ...BEIJING, city: '北京', month: '2026-07', isConfirmed: false },
      { ...SHANGHAI, city: '上海', month: '2026-07', isConfirmed: false },
    ]);
  });
}
