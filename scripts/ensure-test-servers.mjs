// The servers that the tests start, besides PostgreSQL, and the browser that they drive.
import { ensurePrograms } from './installing.mjs';

const SERVERS = [
  { name: 'Redis', program: 'redis-server', apt: 'redis-server', brew: 'redis' },
  { name: "OpenSSH's server", program: 'sshd', apt: 'openssh-server', brew: 'openssh' },
  { name: 'vsftpd', program: 'vsftpd', apt: 'vsftpd', brew: 'vsftpd' },
  { name: 'GnuPG', program: 'gpg', apt: 'gnupg', brew: 'gnupg' },
  { name: 'PgBouncer', program: 'pgbouncer', apt: 'pgbouncer', brew: 'pgbouncer' },
];
if (!process.env.CHROMIUM)
  SERVERS.push({ name: 'Chromium', program: 'chromium', apt: 'chromium', brew: 'chromium' });

await ensurePrograms(SERVERS);
