import { BarChart } from '@mui/x-charts/BarChart';
import { LineChart } from '@mui/x-charts/LineChart';
import type { ReactNode } from 'react';
import type { Tone } from '../theme';

export interface ChartProps {
  /** `rows` are bars that lie down, with the series stacked, for categories with long names. */
  kind: 'bars' | 'rows' | 'line';
  /** Says what it shows. Put the figures in a table too, for those who can't see it. */
  label: string;
  categories: string[];
  series: { label: string; values: number[]; tone: Tone }[];
  height: number;
}

export function DrawnChart({ kind, categories, series, height }: ChartProps): ReactNode {
  const drawn = series.map(({ label, values, tone }) => ({
    label,
    data: values,
    color: `var(--mui-palette-${tone}-main)`,
  }));
  const shared = {
    height,
    skipAnimation: true,
    hideLegend: series.length === 1,
    grid: { horizontal: true },
    margin: { left: 0, right: 20, top: 10, bottom: 0 },
    yAxis: [{ tickMinStep: 1, tickNumber: 5, disableLine: true, disableTicks: true }],
  };
  if (kind === 'rows') {
    return (
      <BarChart
        {...shared}
        layout="horizontal"
        margin={{ ...shared.margin, right: 36 }}
        grid={{ vertical: true }}
        series={drawn.map((one) => ({ ...one, stack: 'all' }))}
        xAxis={shared.yAxis}
        yAxis={[{ scaleType: 'band', data: categories, disableTicks: true, width: 104 }]}
      />
    );
  }
  return kind === 'bars' ? (
    <BarChart
      {...shared}
      series={drawn}
      borderRadius={2}
      xAxis={[{ scaleType: 'band', data: categories, disableTicks: true }]}
    />
  ) : (
    <LineChart
      {...shared}
      series={drawn.map((one) => ({ ...one, curve: 'linear', showMark: true }))}
      xAxis={[{ scaleType: 'point', data: categories, disableTicks: true }]}
    />
  );
}
