/** Makes those who change the schema take turns. The lock lasts until the transaction ends. */
export const LOCK_MIGRATIONS = `SELECT pg_advisory_xact_lock(hashtext('arriero migrations'))`;
