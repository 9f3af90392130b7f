import { h, svg, type Child } from './dom.js';
import { layOut, NODE, type Graph, type GraphNode, type Layout, type Point } from './graph-layout.js';

type Edge = Layout['edges'][number];

const LABEL_LENGTH = 28;
const HALF = NODE.height / 2;
/** Keeps an edge that goes back apart from the one that came. */
const BACKWARD_SHIFT = 28;

function shortened(text: string): string {
  return text.length > LABEL_LENGTH ? `${text.slice(0, LABEL_LENGTH - 1)}…` : text;
}

function course({ points, backward }: Edge): { d: string; middle: Point } {
  const [first = { x: 0, y: 0 }, ...rest] = points;
  if (rest.length === 0) {
    const side = first.x + NODE.width / 2;
    return { d: `M${side} ${first.y - 8}c24 -8 24 24 0 16`, middle: { x: side, y: first.y - HALF - 6 } };
  }
  const shift = backward ? BACKWARD_SHIFT : 0;
  let from = { x: first.x + shift, y: first.y + HALF };
  let d = `M${from.x} ${from.y}`;
  let middle: Point | undefined;
  for (const [index, point] of rest.entries()) {
    const isLast = index === rest.length - 1;
    const to = { x: point.x + (isLast ? shift : 0), y: point.y - HALF };
    const bend = (from.y + to.y) / 2;
    d += `C${from.x} ${bend} ${to.x} ${bend} ${to.x} ${to.y}${isLast ? '' : `v${NODE.height}`}`;
    middle ??= isLast ? { x: from.x + (to.x - from.x) * 0.75, y: bend + 3 } : point;
    from = { x: to.x, y: point.y + HALF };
  }
  return { d, middle: middle ?? first };
}

function line(edge: Edge): Child {
  const arrow = edge.backward ? 'marker-start' : 'marker-end';
  return svg('path', {
    class: edge.backward ? 'edge back' : 'edge',
    d: course(edge).d,
    [arrow]: 'url(#arrow)',
  });
}

function caption(edge: Edge): Child {
  if (!edge.label) return null;
  const { x, y } = course(edge).middle;
  return svg('text', { class: 'caption', x, y }, svg('title', {}, edge.label), shortened(edge.label));
}

function box({ id, kind, label, x, y }: GraphNode & Point, look: string): Child {
  const hasLabel = label !== '' && label !== kind;
  const detail = label.startsWith(`${kind} `) ? label.slice(kind.length + 1) : label;
  return svg(
    'g',
    { key: id, class: `node ${look}`, transform: `translate(${x - NODE.width / 2} ${y - HALF})` },
    svg('title', {}, hasLabel ? `${kind}: ${detail}` : kind),
    svg('rect', { ...NODE, rx: 7 }),
    hasLabel && svg('text', { class: 'kind', x: 12, y: 16 }, kind),
    svg('text', { x: 12, y: hasLabel ? 32 : 25 }, shortened(hasLabel ? detail : kind)),
  );
}

/** `classOf` highlights nodes; the tones `good`, `busy`, `warn` and `bad` have colours. */
export function drawGraph(
  graph: Graph,
  name: string,
  classOf: (node: GraphNode) => string = () => '',
): Child {
  const { width, height, nodes, edges } = layOut(graph);
  const arrow = svg(
    'marker',
    { id: 'arrow', refX: 6, refY: 3, markerWidth: 6, markerHeight: 6, orient: 'auto-start-reverse' },
    svg('path', { d: 'M0 0 6 3 0 6z' }),
  );
  const boxes = nodes.map((node) => box(node, classOf(node)));
  const picture = svg('svg', { width, height }, arrow, edges.map(line), boxes, edges.map(caption));
  return h('div', { class: 'graph', tabindex: 0, role: 'group', 'aria-label': name }, picture);
}
