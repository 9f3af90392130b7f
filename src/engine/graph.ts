// Draws a route that has compiled, so its steps are known to be well formed.
import {
  addressOf,
  conditionOf,
  endpointAt,
  exceptionsOf,
  linkAt,
  shortened,
  stepLabel,
} from './graph-labels.js';
import { isDisabled } from './options.js';
import { isList, isMap, type ValueMap } from './values.js';

interface GraphNode {
  id: string;
  /** `from`, or the name of a step or clause. */
  kind: string;
  label: string;
  /** The `direct:` or `seda:` name that it calls or, for `from`, answers to. */
  link?: string;
}

export interface GraphEdge {
  from: string;
  to: string;
  label?: string;
}

export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

/** An edge that waits for whatever comes next. */
type Exit = Omit<GraphEdge, 'to'>;

const ROUTE_CLAUSES = ['onException', 'onCompletion'];
const TRY_CLAUSES = ['doCatch', 'doFinally'];

function mapOf(node: unknown): ValueMap {
  return isMap(node) ? node : {};
}

function listOf(node: unknown): ValueMap[] {
  return (isList(node) ? node : [node]).filter(isMap);
}

function nameOf(step: ValueMap): string {
  return Object.keys(step)[0] ?? '';
}

/** The clauses of that name, whether they stand beside the steps or among them. */
function clausesOf(block: ValueMap, name: string): ValueMap[] {
  return [block, ...listOf(block.steps)]
    .flatMap((holder) => listOf(holder[name]))
    .filter((clause) => !isDisabled(clause));
}

/** A pattern with no steps of its own has been given those after it, which are not to be drawn twice. */
function stepsOf(block: ValueMap): ValueMap[] {
  const steps = listOf(block.steps).filter(
    (step) => ![...ROUTE_CLAUSES, ...TRY_CLAUSES].includes(nameOf(step)),
  );
  const open = steps.findIndex((step, index) => {
    const [first] = listOf(mapOf(step[nameOf(step)]).steps);
    return first !== undefined && first === steps[index + 1];
  });
  return (open < 0 ? steps : steps.slice(0, open + 1)).filter((step) => !isDisabled(step[nameOf(step)]));
}

class Drawing {
  readonly graph: Graph = { nodes: [], edges: [] };

  route(route: ValueMap): void {
    const from = mapOf(route.from);
    const block = { steps: listOf(from.steps).length > 0 ? from.steps : route.steps };
    const id = this.add('from', endpointAt(from, 'uri'), [], linkAt(from, 'uri'));
    this.sequence(block, [{ from: id }]);
    for (const clause of clausesOf(block, 'onException')) this.catcher('onException', clause, id);
    for (const clause of clausesOf(block, 'onCompletion'))
      this.clause('onCompletion', clause, [{ from: id, label: 'at the end' }]);
  }

  private add(kind: string, label: string, entries: Exit[], link?: string): string {
    const id = `n${this.graph.nodes.length}`;
    this.graph.nodes.push({ id, kind, label: shortened(label), ...(link === undefined ? {} : { link }) });
    this.join(entries, id);
    return id;
  }

  private join(exits: Exit[], to: string): void {
    for (const { from, label } of exits)
      this.graph.edges.push(label === undefined ? { from, to } : { from, to, label: shortened(label) });
  }

  private sequence(block: ValueMap, entries: Exit[]): Exit[] {
    return stepsOf(block).reduce((exits, step) => this.step(step, exits), entries);
  }

  private clause(kind: string, clause: ValueMap, entries: Exit[], label = kind): Exit[] {
    return this.sequence(clause, [{ from: this.add(kind, label, entries) }]);
  }

  private catcher(kind: string, clause: ValueMap, from: string): Exit[] {
    return this.clause(kind, clause, [{ from, label: 'fails' }], `${kind} ${exceptionsOf(clause)}`);
  }

  private step(step: ValueMap, entries: Exit[]): Exit[] {
    const name = nameOf(step);
    const block = mapOf(step[name]);
    const address = addressOf(name, step);
    const from = this.add(name, stepLabel(name, step), entries, address && linkAt(...address));
    const inside = (label: string): Exit[] => this.sequence(block, [{ from, label }]);
    switch (name) {
      case 'stop':
      case 'throwException':
        return [];
      case 'choice':
        return this.choice(block, from);
      case 'doTry':
        return this.attempt(block, from);
      case 'filter':
        return [...inside('yes'), { from, label: 'no' }];
      case 'idempotentConsumer':
        return [...inside('new'), { from, label: 'seen' }];
      case 'loop':
      case 'split':
        this.join(
          inside('each').map((exit) => ({ label: 'next', ...exit })),
          from,
        );
        return [{ from, label: 'done' }];
      case 'aggregate':
        inside('complete');
        return [{ from }];
      case 'multicast':
        return stepsOf(block).flatMap((branch) => this.step(branch, [{ from }]));
      case 'circuitBreaker':
        return [
          ...this.sequence(block, [{ from }]),
          ...clausesOf(block, 'onFallback').flatMap((clause) => this.catcher('onFallback', clause, from)),
        ];
      default:
        return this.sequence(block, [{ from }]);
    }
  }

  private choice(block: ValueMap, from: string): Exit[] {
    const branches = clausesOf(block, 'when').flatMap((when, index) =>
      this.sequence(when, [{ from, label: conditionOf(when) ?? `when ${index + 1}` }]),
    );
    const [otherwise = {}] = clausesOf(block, 'otherwise');
    return [...branches, ...this.sequence(otherwise, [{ from, label: 'otherwise' }])];
  }

  private attempt(block: ValueMap, from: string): Exit[] {
    const exits = [
      ...this.sequence(block, [{ from }]),
      ...clausesOf(block, 'doCatch').flatMap((clause) => this.catcher('doCatch', clause, from)),
    ];
    const [last] = clausesOf(block, 'doFinally');
    if (!last) return exits;
    return this.clause('doFinally', last, exits.length > 0 ? exits : [{ from, label: 'fails' }]);
  }
}

/** The first node is the `from`. Only a loop's or a split's edges lead back to an earlier node. */
export function drawRoute(route: unknown): Graph {
  const drawing = new Drawing();
  drawing.route(mapOf(route));
  return drawing.graph;
}
