import type { Acknowledgement } from '../../ledger/features.js';
import { statement } from '../../storage/sql.js';

/**
 * The partners' files that answered these operations' files, oldest first. One file may answer thousands, so only its
 * first 64 KiB are read.
 */
export const readAcknowledgements = statement<{ operations: string[] }, Acknowledgement>(
  'read acknowledgements',
  `
  SELECT file.operacion AS operation, file.archivo AS answered, receipt.archivo AS file,
    encode(substring(receipt.contenido FOR 65536), 'escape') AS content
  FROM edi_envio file
    -- As an IN in the join's condition, this subquery would run once for every file that was ever received.
    CROSS JOIN LATERAL (SELECT DISTINCT recibo FROM edi_acuse WHERE envio = file.id) answer
    JOIN edi_recibo receipt ON receipt.id = answer.recibo
  WHERE file.operacion = ANY ($operations::bigint[]) ORDER BY receipt.id`,
);
