export type Verdict = 'nuevo' | 'repetido' | 'conflicto';

/** Whether the stored row `row` has the content of the arrival `l`. The fingerprints usually settle it. */
export function sameContent(row: string, ignored: string, fingerprint = `${row}.huella`): string {
  return `(${fingerprint} = l.huella OR mismo_contenido(${row}.cuerpo, ${row}.resumen, l.cuerpo, ${ignored}))`;
}

/** The verdict on the arrival `l` by what is stored; null when its key is not. A replaced revision is a repeat. */
export function verdictOf(ignored: string): string {
  return `(
    SELECT CASE WHEN ${sameContent('m', ignored)} THEN 'repetido'
      WHEN (SELECT bool_or(${sameContent('a', ignored)}) FROM momento_anterior a
            WHERE (a.orden, a.momento) = (l.orden, l.momento)) THEN 'repetido'
      ELSE 'conflicto' END
    FROM momento m WHERE (m.orden, m.momento) = (l.orden, l.momento))`;
}
