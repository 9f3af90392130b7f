import { resolve } from 'node:path';
import { z } from 'zod';
import type { Environment } from './loading/properties.js';
import { duration, integer, oneOf, text, textList } from './options.js';
import { LOG_LEVELS } from './ports.js';

function url(...schemes: string[]): z.ZodType<string> {
  const pattern = new RegExp(`^(${schemes.join('|')})://`);
  return text().regex(pattern, `must start with ${schemes[0] ?? ''}://`);
}

const schema = z.object({
  HOST: text().default('127.0.0.1'),
  PORT: integer(0, 65535).default(8080),
  TRUSTED_PROXIES: textList().optional(),
  INTAKE_LOG_DAYS: integer(0, 36_500).default(30),
  ADMIN_HOST: text().default('127.0.0.1'),
  ADMIN_PORT: integer(0, 65535).optional(),
  ADMIN_TOKEN: text().optional(),
  DATABASE_URL: url('postgres', 'postgresql').optional(),
  REDIS_URL: url('redis', 'rediss').optional(),
  RETRY_DELAY_MS: duration(1).default(5_000),
  RETRY_MAX_DELAY_MS: duration(1).default(3_600_000),
  // With the waits above, and jitter that only ever shortens them by a fifth, these span over three days.
  RETRY_ATTEMPTS: integer(1).default(101),
  LEASE_MS: duration(100).default(30_000),
  SWEEP_MS: duration(10).default(1_000),
  OVERDUE_MS: duration(1).default(3_600_000),
  ARRIERO_DATA: text()
    .default('.arriero')
    .transform((folder) => resolve(folder)),
  MASK_FIELDS: textList().optional(),
  LOG_FORMAT: oneOf('text', 'json').default('text'),
  LOG_LEVEL: oneOf(...LOG_LEVELS, 'silent').default('info'),
});

export type SettingValues = Readonly<z.output<typeof schema>>;

/** The router's settings, checked. A variable set to nothing counts as unset. */
export class Settings {
  readonly values: SettingValues;

  constructor(readonly environment: Environment) {
    const given = Object.entries(environment).filter(([, value]) => value !== '');
    const result = schema.safeParse(Object.fromEntries(given));
    if (!result.success) {
      const faults = result.error.issues.map(({ path, message }) => `The setting ${path.join()} ${message}.`);
      throw new Error(faults.join('\n'));
    }
    this.values = result.data;
  }
}
