// Nest is ESM only and Jest's ESM mode needs Node 24.9, so everything is turned into CommonJS for tests.
const esmOnly = ['@nestjs/', 'content-disposition/', 'cookie/', 'path-to-regexp/', 'any-ascii/'];

const swc = {
  jsc: {
    target: 'es2022',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true },
  },
  module: { type: 'commonjs' },
};

export default {
  roots: ['test'],
  testMatch: ['**/*.test.ts'],
  testTimeout: 60_000,
  globalSetup: '<rootDir>/test/support/global-setup.js',
  testEnvironment: '<rootDir>/test/support/environment.js',
  testSequencer: '<rootDir>/test/support/sequencer.js',
  setupFilesAfterEnv: ['<rootDir>/test/support/setup.ts'],
  transform: { '\\.(ts|m?js)$': ['@swc/jest', swc] },
  transformIgnorePatterns: [`/node_modules/(?!.*(${esmOnly.join('|')}))`],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  // Tests mostly wait on servers, so more workers than cores pays; a worker that has grown is replaced.
  maxWorkers: 4,
  workerIdleMemoryLimit: '1GB',
};
