// Lays any directed graph out in rows, top to bottom. It knows nothing of the DOM.

export interface GraphNode {
  id: string;
  kind: string;
  label: string;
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

export interface Point {
  x: number;
  y: number;
}

export interface Layout {
  width: number;
  height: number;
  /** Each at its centre. */
  nodes: (GraphNode & Point)[];
  /** `points` has one centre for each row from the upper end to the lower. A `backward` edge points up. */
  edges: (GraphEdge & { points: Point[]; backward: boolean })[];
}

export const NODE = { width: 220, height: 42 };
const ROW_HEIGHT = 78;
const GAP = 24;
const MARGIN = 32;

/** A node, or the room that an edge takes in a row it crosses. */
interface Slot extends Point {
  row: number;
  width: number;
  above: Slot[];
}

/** An order in which only the edges that close a cycle point back. */
function flowOrder({ nodes, edges }: Graph): string[] {
  const seen = new Set<string>();
  const finished: string[] = [];
  const visit = (id: string): void => {
    if (seen.has(id)) return;
    seen.add(id);
    for (const edge of edges) if (edge.from === id) visit(edge.to);
    finished.push(id);
  };
  for (const { id } of nodes) visit(id);
  return finished.reverse();
}

/** Puts each slot under those that lead to it, and spreads those that would overlap about their middle. */
function placeRow(row: Slot[]): void {
  const mean = (values: number[]): number => values.reduce((sum, x) => sum + x, 0) / (values.length || 1);
  for (const slot of row) slot.x = mean(slot.above.map(({ x }) => x));
  const wished = mean(row.map(({ x }) => x));
  let edge = -Infinity;
  for (const slot of row.sort((one, other) => one.x - other.x)) {
    slot.x = Math.max(slot.x, edge + GAP + slot.width / 2);
    edge = slot.x + slot.width / 2;
  }
  const drift = mean(row.map(({ x }) => x)) - wished;
  for (const slot of row) slot.x -= drift;
}

export function layOut(graph: Graph): Layout {
  const slots = new Map<string, Slot>(
    graph.nodes.map(({ id }) => [id, { x: 0, y: 0, row: 0, width: NODE.width, above: [] }]),
  );
  const turn = new Map(flowOrder(graph).map((id, index) => [id, index]));
  const links = graph.edges.flatMap((edge) => {
    const [from, to] = [slots.get(edge.from), slots.get(edge.to)];
    if (!from || !to) return [];
    const [start = 0, end = 0] = [turn.get(edge.from), turn.get(edge.to)];
    const backward = end < start;
    return [
      { edge, backward, upper: backward ? to : from, lower: backward ? from : to, at: Math.min(start, end) },
    ];
  });
  for (const { upper, lower } of links.toSorted((one, other) => one.at - other.at))
    if (upper !== lower) lower.row = Math.max(lower.row, upper.row + 1);

  const all = [...slots.values()];
  const edges = links.map(({ edge, backward, upper, lower }) => {
    const points = [upper];
    for (let row = upper.row + 1; row < lower.row; row++) {
      const crossing = { x: 0, y: 0, row, width: edge.label ? NODE.width / 2 : GAP, above: points.slice(-1) };
      points.push(crossing);
      all.push(crossing);
    }
    if (upper === lower) return { ...edge, backward, points };
    lower.above.push(...points.slice(-1));
    return { ...edge, backward, points: [...points, lower] };
  });

  const lastRow = all.reduce((most, { row }) => Math.max(most, row), 0);
  for (let row = 0; row <= lastRow; row++) placeRow(all.filter((slot) => slot.row === row));
  const left = all.reduce((least, { x, width }) => Math.min(least, x - width / 2), 0);
  for (const slot of all) {
    slot.x += MARGIN - left;
    slot.y = MARGIN + NODE.height / 2 + slot.row * ROW_HEIGHT;
  }
  return {
    width: all.reduce((most, { x, width }) => Math.max(most, x + width / 2), 0) + MARGIN,
    height: lastRow * ROW_HEIGHT + NODE.height + 2 * MARGIN,
    nodes: graph.nodes.map((node) => ({
      ...node,
      x: slots.get(node.id)?.x ?? 0,
      y: slots.get(node.id)?.y ?? 0,
    })),
    edges,
  };
}
