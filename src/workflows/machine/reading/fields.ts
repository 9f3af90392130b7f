// The fields that each part of a definition takes.
import { suggest } from '../../../engine/suggest.js';
import { isMap } from '../../../engine/values.js';
import { IS_KIND, OPERATORS } from '../data/choices.js';
import { SIGNAL_PREFIX, TOKEN_SUFFIX, type StateType } from '../language.js';
import * as is from './checks.js';
import type { Check, Shape } from './checks.js';

const MAX_NAME_LENGTH = 80;
const USE_JSONPATH = 'Write the workflow with JSONPath, or map the data in a route that a Task calls.';

const queryLanguage: Check = (spot) =>
  spot.value === 'JSONata'
    ? spot.unsupported(`It asks for JSONata. ${USE_JSONPATH}`)
    : is.oneOf('JSONPath')(spot);
const assign = is.unsupported(
  'There are no workflow variables: keep the value in the data, with ResultPath.',
);
const distributed = is.unsupported(
  'It belongs to a distributed Map. Here a Map runs inline, over a list in its input.',
);

const operands = {
  String: is.text,
  Numeric: is.must('a number', IS_KIND.Numeric),
  Boolean: is.must('true or false', IS_KIND.Boolean),
  Timestamp: is.must('a time such as 2030-01-31T09:00:00Z', IS_KIND.Timestamp),
  Path: is.path,
};

const innerRule: Check = (spot) => rule({}, [])(spot);
const ruleFields = {
  Comment: is.text,
  Variable: is.path,
  And: is.listOf(innerRule, 1),
  Or: is.listOf(innerRule, 1),
  Not: innerRule,
  ...Object.fromEntries([...OPERATORS].map(([name, { operand }]) => [name, operands[operand]])),
};
const TESTS = [...new Set(['StringEquals', 'NumericLessThan', ...OPERATORS.keys(), 'And', 'Or', 'Not'])];

function rule(more: Shape['fields'], needs: string[][]): Check {
  return (spot) => {
    const hasTest = spot.keys.some((key) => OPERATORS.has(key));
    const groups = [...needs, TESTS, ...(hasTest ? [['Variable']] : [])];
    is.shape({ fields: { ...ruleFields, ...more }, needs: groups })(spot);
  };
}

/** Retriers or catchers. */
function handlers(fields: Shape['fields'], needs: string[][] = []): Check {
  const common = { Comment: is.text, ErrorEquals: is.listOf(is.text, 1) };
  const list = is.listOf(is.shape({ fields: { ...common, ...fields }, needs: [['ErrorEquals'], ...needs] }));
  return (spot) => {
    list(spot);
    spot.items.forEach((handler, index, all) => {
      const errors = handler.field('ErrorEquals');
      if (!errors.items.some(({ value }) => value === 'States.ALL')) return;
      if (errors.items.length > 1 || index < all.length - 1) {
        errors.invalid('has States.ALL, which must stand alone, and in the last entry.');
      }
    });
  };
}

const resource: Check = (spot) => {
  const { value } = spot;
  if (isMap(value))
    return spot.unsupported('Write an endpoint URI or an ARN as text, not a CloudFormation function.');
  if (typeof value !== 'string' || !/^([\w+.-]+:.|\$\{.+\}|\{\{.+\}\})/.test(value)) {
    return spot.invalid('must be an endpoint URI such as direct:charge, an ARN, or signal:NAME.');
  }
  if (value.startsWith(SIGNAL_PREFIX) && value.endsWith(TOKEN_SUFFIX)) {
    spot.invalid('waits for both a signal and a token. Keep one.');
  }
};

const mode: Check = (spot) => (spot.value === 'DISTRIBUTED' ? distributed(spot) : is.oneOf('INLINE')(spot));

const state: Check = (spot) => {
  if (!isMap(spot.value)) return spot.invalid('must be a mapping of fields.');
  const type = spot.field('Type');
  if (typeof type.value !== 'string')
    return spot.invalid(`needs a "Type": ${Object.keys(STATES).join(', ')}.`);
  if (!Object.hasOwn(STATES, type.value))
    return type.invalid(`is not known. ${suggest(type.value, Object.keys(STATES))}`);
  if (spot.field('QueryLanguage').value === 'JSONata') return queryLanguage(spot.field('QueryLanguage'));
  const { fields, ...groups } = STATES[type.value as StateType];
  is.shape({
    fields: { Type: is.anything, Comment: is.text, QueryLanguage: queryLanguage, ...fields },
    ...groups,
  })(spot);
  const heartbeat = spot.field(
    spot.keys.find((key) => key.startsWith('HeartbeatSeconds')) ?? 'HeartbeatSeconds',
  );
  if (heartbeat.isGiven && String(spot.field('Resource').value).startsWith(SIGNAL_PREFIX)) {
    heartbeat.invalid('does not apply to a wait for a signal. Use TimeoutSeconds.');
  }
};

const states: Check = (spot) => {
  if (!isMap(spot.value)) spot.invalid('must be a mapping of names to states.');
  for (const name of spot.keys) {
    const { length } = Array.from(name);
    if (length === 0 || length > MAX_NAME_LENGTH)
      spot.state(name).invalid(`needs a name of 1 to ${MAX_NAME_LENGTH} characters.`);
    state(spot.state(name));
  }
};

function flow(more: Shape['fields'] = {}): Check {
  return is.shape({
    fields: { Comment: is.text, StartAt: is.text, States: states, ...more },
    needs: [['StartAt'], ['States']],
  });
}

const processor = flow({
  ProcessorConfig: is.shape({ fields: { Mode: mode, ExecutionType: is.oneOf('STANDARD', 'EXPRESS') } }),
});
const filters = { InputPath: is.orNull(is.path), OutputPath: is.orNull(is.path) };
const onward = {
  ...filters,
  Assign: assign,
  Next: is.text,
  End: is.must('true, or left out', (end) => end === true),
};
const producing = { ...onward, Parameters: is.template, ResultPath: is.resultPath };
const working = {
  ...producing,
  ResultSelector: is.template,
  Retry: handlers({
    IntervalSeconds: is.number(0),
    MaxAttempts: is.whole(0),
    BackoffRate: is.number(1),
    MaxDelaySeconds: is.whole(1),
    JitterStrategy: is.oneOf('FULL', 'NONE'),
  }),
  Catch: handlers({ Next: is.text, ResultPath: is.resultPath, Assign: assign }, [['Next']]),
};
const NEXT_OR_END = ['Next', 'End'];
const orPath = (field: string): string[] => [field, `${field}Path`];
const DISTRIBUTED_FIELDS = [
  ...['ItemReader', 'ItemBatcher', 'ResultWriter'],
  ...['ToleratedFailureCount', 'ToleratedFailurePercentage'].flatMap(orPath),
];

const STATES: Record<StateType, Shape> = {
  Task: {
    fields: {
      ...working,
      Resource: resource,
      TimeoutSeconds: is.whole(1),
      TimeoutSecondsPath: is.referencePath,
      HeartbeatSeconds: is.whole(1),
      HeartbeatSecondsPath: is.referencePath,
      Credentials: is.unsupported('Give the credentials to the endpoint that the Task calls.'),
    },
    needs: [['Resource'], NEXT_OR_END],
    allows: [orPath('TimeoutSeconds'), orPath('HeartbeatSeconds')],
  },
  Wait: {
    fields: {
      ...onward,
      Seconds: is.number(0),
      SecondsPath: is.referencePath,
      Timestamp: operands.Timestamp,
      TimestampPath: is.referencePath,
    },
    needs: [[...orPath('Seconds'), ...orPath('Timestamp')], NEXT_OR_END],
  },
  Choice: {
    fields: {
      ...filters,
      Assign: assign,
      Choices: is.listOf(rule({ Next: is.text, Assign: assign }, [['Next']]), 1),
      Default: is.text,
    },
    needs: [['Choices']],
  },
  Pass: { fields: { ...producing, Result: is.anything }, needs: [NEXT_OR_END] },
  Parallel: { fields: { ...working, Branches: is.listOf(flow(), 1) }, needs: [['Branches'], NEXT_OR_END] },
  Map: {
    fields: {
      ...working,
      ItemProcessor: processor,
      Iterator: processor,
      ItemsPath: is.referencePath,
      ItemSelector: is.template,
      MaxConcurrency: is.whole(0),
      MaxConcurrencyPath: is.referencePath,
      Label: is.text,
      ...Object.fromEntries(DISTRIBUTED_FIELDS.map((field) => [field, distributed])),
    },
    needs: [['ItemProcessor', 'Iterator'], NEXT_OR_END],
    allows: [['ItemSelector', 'Parameters'], orPath('MaxConcurrency')],
  },
  Succeed: { fields: filters },
  Fail: {
    fields: { Error: is.text, ErrorPath: is.pathOrCall, Cause: is.text, CausePath: is.pathOrCall },
    allows: [orPath('Error'), orPath('Cause')],
  },
};

export const checkFields: Check = (spot) => {
  // Its states are then in another language, and each of their fields would be one more fault.
  if (spot.field('QueryLanguage').value === 'JSONata') return queryLanguage(spot.field('QueryLanguage'));
  flow({ Version: is.text, TimeoutSeconds: is.whole(0), QueryLanguage: queryLanguage })(spot);
};
