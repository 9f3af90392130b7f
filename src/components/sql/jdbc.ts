import { z } from 'zod';
import { defineComponent, type ComponentDefinition } from '../../engine/definitions.js';
import { unsupported } from '../../engine/steps/shared-options.js';
import { flag, integer, noEffectSince, oneOf, text } from '../../environment/options.js';
import { mistake } from '../../message/coded.js';
import { asError, blamedIn, causesOf, distanceTo, RouteError } from '../../message/errors.js';
import type { Exchange } from '../../message/exchange.js';
import { toText } from '../../message/values.js';
import type { DataSource, SqlResult } from './data-source.js';
import { statementsOf } from './jdbc-statements.js';
import { soleValue, useDataSource, wantedKeys } from './queries.js';
import { run } from './sql.js';
import { describeStatements } from './statement-span.js';

const JOINS_TRANSACTION = noEffectSince(
  "statements join the route's `transacted`, and otherwise commit together.",
  'las sentencias se unen al `transacted` de la ruta, y si no lo hay se confirman juntas.',
);
const rowsAreMaps = unsupported('rows are maps', 'las filas son mapas');

const options = z.strictObject({
  dataSourceName: text().describe(
    'The name of the data source bean. Write `default` if the route files define only one.',
  ),
  useHeadersAsParameters: flag()
    .default(false)
    .describe('Whether each `:?name` is bound to that header, or to that entry of `CamelJdbcParameters`.'),
  allowNamedParameters: flag()
    .default(true)
    .describe(
      "Accepted for Camel's sake. Setting it to false with `useHeadersAsParameters` is an error, and otherwise it changes nothing.",
    ),
  outputType: oneOf('SelectList', 'SelectOne', 'StreamList')
    .default('SelectList')
    .describe(
      "The shape of a query's result. `SelectList` is a list of rows. `SelectOne` is the single row, or its value if it has one column. `StreamList` is also a list, and is not streamed.",
    ),
  readSize: integer(0)
    .default(0)
    .describe(
      'The most rows to keep of a result, or 0 for all. The database still sends the rest, so prefer `LIMIT`.',
    ),
  transacted: flag().optional().describe(JOINS_TRANSACTION).meta({ alreadySo: 'true' }),
  resetAutoCommit: flag().optional().describe(JOINS_TRANSACTION).meta({ alreadySo: 'true' }),
  useGetBytesForBlob: flag()
    .optional()
    .describe(noEffectSince('binary columns are always bytes.', 'las columnas binarias siempre son bytes.'))
    .meta({ alreadySo: 'true' }),
  useJDBC4ColumnNameAndLabelSemantics: flag()
    .optional()
    .describe(noEffectSince('a column always goes by its label.', 'una columna siempre lleva su etiqueta.'))
    .meta({ alreadySo: 'true' }),
  outputClass: rowsAreMaps,
  beanRowMapper: rowsAreMaps,
});
type Options = z.output<typeof options>;

function setResult(result: SqlResult, exchange: Exchange, { outputType, readSize }: Options): void {
  const { headers } = exchange;
  if ('updated' in result) {
    headers.set('CamelJdbcUpdateCount', result.updated);
    if (!result.keys) return;
    headers.set('CamelGeneratedKeysRowCount', result.keys.length);
    headers.set('CamelGeneratedKeysRows', result.keys);
    return;
  }
  const rows = readSize > 0 ? result.rows.slice(0, readSize) : result.rows;
  headers.set('CamelJdbcColumnNames', [...new Set(result.columns)]);
  if (outputType === 'SelectList') headers.set('CamelJdbcRowCount', rows.length);
  exchange.body = outputType === 'SelectOne' ? soleValue(rows, result.columns) : rows;
}

/** Camel's `jdbc` throws the driver's own exception, where `sql` wraps it in Spring's. The blame stays. */
function asDriverFailure(thrown: unknown): Error {
  const error = asError(thrown);
  const driver = causesOf(error).find((cause) => distanceTo(cause, 'java.sql.SQLException') >= 0);
  if (!(driver instanceof RouteError) || driver === error) return error;
  const { javaClass, fields } = driver;
  return new RouteError(javaClass, error.message, { fields, blame: blamedIn(error)?.blame });
}

const beanOf = ({ dataSourceName }: Options): string | undefined =>
  dataSourceName === 'default' ? undefined : dataSourceName;

export const jdbc = (ledgerDataSource: DataSource): ComponentDefinition =>
  defineComponent({
    name: 'jdbc',
    description:
      "Runs the body as SQL. **The body is code:** never make it of a sender's text, and bind values with `useHeadersAsParameters`. Rows replace the body; an update leaves it and sets a count.",
    guarantee:
      "A body's statements commit together, or with the route's `transacted`. If the connection is lost during the commit, the step fails and they may have been stored.",
    example: `
- from:
    uri: direct:cancel
    steps:
      - setBody:
          constant: UPDATE sale SET state = 'cancelled' WHERE id = :?id
      - to: jdbc:shop?useHeadersAsParameters=true`,
    path: ['dataSourceName'],
    options,
    runsBody: true,
    allowsDryRun: true,
    reach: {
      async of(given, context) {
        const name = beanOf(given);
        return name !== undefined && (await context.bean(name)) === ledgerDataSource ? 'ledger' : 'outside';
      },
    },

    async producer(given, context) {
      const { useHeadersAsParameters: binds, dataSourceName: name } = given;
      if (binds && !given.allowNamedParameters) {
        throw mistake(
          'conflicting-options',
          'Headers are bound by name. Remove "allowNamedParameters".',
          'Los encabezados se vinculan por nombre. Quita "allowNamedParameters".',
        );
      }
      const dataSource = await useDataSource(beanOf(given), context);
      const database = { dataSource, name, isLedgers: dataSource === ledgerDataSource };

      return async (exchange) => {
        const keys = wantedKeys(exchange.headers, 'CamelRetrieveGeneratedKeys', 'CamelGeneratedColumns');
        const statements = statementsOf(toText(exchange.body), dataSource.dialect, binds, exchange);
        if (!exchange.dryRun) describeStatements(dataSource, statements);
        try {
          const asked = keys ? statements.map((each) => ({ ...each, keys })) : statements;
          // Of several statements, JDBC gives the first one's result.
          const [result] = (await run(database, asked, exchange)) ?? [];
          if (result) setResult(result, exchange, given);
          else exchange.content = exchange.dryRun?.unknownReply();
        } catch (error) {
          throw asDriverFailure(error);
        }
      };
    },
  });
