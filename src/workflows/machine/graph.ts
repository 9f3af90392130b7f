import type { Graph, GraphEdge } from '../../engine/graph.js';
import { stringifyJson } from '../../engine/json.js';
import { OPERATORS } from './data/choices.js';
import { flowsIn, statesOf, type Definition, type Rule, type State } from './language.js';

function describe(rule: Rule): string {
  const inner = (each: Rule): string => (each.And || each.Or ? `(${describe(each)})` : describe(each));
  if (rule.And) return rule.And.map(inner).join(' and ');
  if (rule.Or) return rule.Or.map(inner).join(' or ');
  if (rule.Not) return `not ${inner(rule.Not)}`;
  const operator = Object.keys(rule).find((key) => OPERATORS.has(key)) ?? '';
  return `${rule.Variable ?? ''} ${operator} ${stringifyJson(rule[operator])}`;
}

function edgesFrom(from: string, state: State): GraphEdge[] {
  const { Next, Choices = [], Default, Catch = [] } = state;
  const entry = state.Type === 'Map' ? 'each item' : 'branch';
  return [
    ...flowsIn(state).map(({ StartAt }) => ({ from, to: StartAt, label: entry })),
    ...(Next === undefined ? [] : [{ from, to: Next }]),
    ...Choices.map((rule) => ({ from, to: rule.Next, label: describe(rule) })),
    ...(Default === undefined ? [] : [{ from, to: Default, label: 'otherwise' }]),
    ...Catch.map(({ Next: to, ErrorEquals }) => ({ from, to, label: `catch ${ErrorEquals.join(', ')}` })),
  ];
}

/**
 * A node's `id` is its state's name, and its `kind` the state's type.
 * Nodes come in the order they are reached, since a stored definition may have lost the file's order.
 */
export function graphOf(definition: Definition): Graph {
  const states = statesOf(definition);
  const graph: Graph = { nodes: [], edges: [] };
  const reached = new Set([definition.StartAt]);
  for (const name of reached) {
    const state = states.get(name);
    if (!state) continue;
    graph.nodes.push({ id: name, kind: state.Type, label: name });
    for (const edge of edgesFrom(name, state)) {
      graph.edges.push(edge);
      reached.add(edge.to);
    }
  }
  return graph;
}
