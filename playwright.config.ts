import { defineConfig } from '@playwright/test';
import { findChromium } from './testing/parts';

export default defineConfig({
  testDir: 'e2e',
  tsconfig: 'e2e/tsconfig.imports.json',
  outputDir: 'test-results/journeys',
  globalSetup: './e2e/set-up.ts',
  forbidOnly: Boolean(process.env.CI),
  // Each runs a demo and a browser of its own, and waits for one or the other much of the time.
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: [['list'], ['json', { outputFile: 'test-results/playwright.json' }]],
  use: {
    locale: 'zh-CN',
    // Not the company's zone, so that a date which follows the browser's shows up as wrong.
    timezoneId: 'America/Los_Angeles',
    viewport: { width: 1440, height: 900 },
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium(), args: ['--disable-quic'] },
  },
  projects: [
    { name: 'journeys', testIgnore: 'packed.spec.ts' },
    { name: 'packed', testMatch: 'packed.spec.ts' },
  ],
});
