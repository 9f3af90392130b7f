import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

// A folder of src/ imports only from those before it.
const layers = [
  'engine',
  'languages',
  'formats',
  'storage',
  'durable',
  'components',
  'ledger',
  'workflows',
  'edi',
  'admin',
  'host',
  'practice',
  'testing',
  'cli',
];
const pureLayers = ['engine', 'languages', 'formats'];
const infrastructure = {
  regex: '^(@nestjs/.*|pg|typeorm|bullmq|ioredis|undici|ssh2.*|node:(net|https?))$',
  message: 'This folder is free of Nest, databases and the network.',
};

function layerRule(layer, index) {
  const later = layers.slice(index + 1);
  const patterns = pureLayers.includes(layer) ? [infrastructure] : [];
  if (later.length > 0) {
    patterns.push({
      regex: `^(\\.\\./)+((${later.join('|')})/|arriero\\.module)`,
      message: `${layer}/ may import only from the folders before it in docs/architecture.md.`,
    });
  }
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  { ignores: ['**/dist/', 'coverage/', '.arriero/', '**/target/', 'lessons/*/mio/'] },
  js.configs.recommended,
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  ...layers.map(layerRule),
  { files: ['**/*.ts'], ignores: ['src/**'], extends: [typescript.configs.recommended] },
  {
    files: ['examples/**/*.mjs'],
    languageOptions: { globals: { AbortSignal: 'readonly', Buffer: 'readonly', fetch: 'readonly' } },
  },
  {
    files: ['**/*.{js,mjs}'],
    languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } },
  },
);
