import { availableParallelism } from 'node:os';

/** @type {import('jest').Config} */
export default {
  testEnvironment: 'node',
  testMatch: ['**/*.test.ts', '**/*.test.tsx'],
  modulePathIgnorePatterns: ['<rootDir>/.next', '<rootDir>/dist'],
  moduleNameMapper: { '^@/(.*)$': '<rootDir>/$1' },
  // Several libraries ship as ES modules only, so Jest runs with --experimental-vm-modules.
  extensionsToTreatAsEsm: ['.ts', '.tsx'],
  transform: {
    '\\.tsx?$': [
      '@swc/jest',
      { jsc: { target: 'es2022', transform: { react: { runtime: 'automatic' } } } },
    ],
  },
  globalSetup: '<rootDir>/testing/jest-setup.ts',
  globalTeardown: '<rootDir>/testing/jest-teardown.ts',
  // Jest would leave one core idle, which on two is half the machine.
  maxWorkers: Math.min(availableParallelism(), 6),
  testTimeout: 60_000,
};
