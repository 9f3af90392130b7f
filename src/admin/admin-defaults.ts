// Where the router and its clients meet when the settings do not say.
import { join } from 'node:path';

export const USUAL_ADMIN_PORT = 8081;

export function tokenFileIn(dataFolder: string): string {
  return join(dataFolder, 'admin-token');
}
