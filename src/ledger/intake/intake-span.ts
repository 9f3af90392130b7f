// The spans of `ledger:recognise` and `ledger:store`. They leave out the order's id, which may be personal.
import { SpanKind } from '@opentelemetry/api';
import { parentOf, stepAttributes } from '../../engine/runtime/route-spans.js';
import { hasSdk, inSpan } from '../../environment/spans.js';
import type { Processor } from '../../message/exchange.js';
import { toText } from '../../message/values.js';
import { VOCABULARIES } from '../../message/vocabulary.js';
import type { Rules } from '../rules.js';
import type { Verdict } from './verdict.js';

const VERDICTS: Verdict[] = ['nuevo', 'repetido', 'conflicto'];

/** A store is the producer's side of the queue, and each attempt's span is its child. */
export function withIntakeSpan(
  operation: 'recognise' | 'store',
  { entity, vocabulary }: Rules,
  run: Processor,
): Processor {
  const isStore = operation === 'store';
  const name = `${operation} ${entity}`;
  const kind = isStore ? SpanKind.PRODUCER : SpanKind.INTERNAL;
  const messaging = {
    'messaging.system': 'arriero',
    'messaging.operation.name': operation,
    'messaging.operation.type': 'send',
    'messaging.destination.name': entity,
  };
  return (exchange) => {
    if (!hasSdk() || exchange.dryRun) return run(exchange);
    const attributes = { ...stepAttributes(exchange), 'arriero.entity': entity, ...(isStore && messaging) };
    return inSpan({ name, kind, attributes, parent: parentOf(exchange) }, async (span) => {
      await run(exchange);
      const word = toText(exchange.variables.get(vocabulary.names.visto));
      const verdict = VERDICTS.find((each) => vocabulary.word(each) === word);
      if (verdict) span.setAttribute('arriero.verdict', VOCABULARIES.en.word(verdict));
    });
  };
}
