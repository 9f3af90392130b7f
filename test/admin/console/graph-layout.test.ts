import fc from 'fast-check';
import { layOut, NODE } from '../../../src/admin/console/graph-layout.js';

const graphOf = (size, pairs) => ({
  nodes: Array.from({ length: size }, (_, id) => ({ id: String(id), kind: 'step', label: '' })),
  edges: pairs.map(([from, to]) => ({ from: String(from % size), to: String(to % size) })),
});

test('draws a loop downwards, with only its closing edge going back', () => {
  const { nodes, edges } = layOut(
    graphOf(3, [
      [0, 1],
      [1, 2],
      [2, 0],
    ]),
  );
  expect(nodes[0].y < nodes[1].y && nodes[1].y < nodes[2].y).toBe(true);
  expect(edges.map(({ backward }) => backward)).toEqual([false, false, true]);
});

test('keeps the nodes of any graph apart and in the frame, and joins the ends of every edge', () => {
  const graphs = fc.tuple(
    fc.integer({ min: 1, max: 12 }),
    fc.array(fc.tuple(fc.nat(11), fc.nat(11)), { maxLength: 25 }),
  );
  const holds = ([size, pairs]) => {
    const { nodes, edges, width, height } = layOut(graphOf(size, pairs));
    for (const node of nodes) {
      const near = nodes.filter(({ x, y }) => y === node.y && Math.abs(x - node.x) < NODE.width);
      expect(near).toEqual([node]);
      expect(Math.min(node.x, width - node.x)).toBeGreaterThan(NODE.width / 2);
      expect(Math.min(node.y, height - node.y)).toBeGreaterThan(NODE.height / 2);
    }
    expect(edges).toHaveLength(pairs.length);
    for (const { from, to, points, backward } of edges) {
      const [upper, lower] = backward ? [nodes[to], nodes[from]] : [nodes[from], nodes[to]];
      expect([points[0], points.at(-1)]).toMatchObject([upper, lower].map(({ x, y }) => ({ x, y })));
      expect(upper.y < lower.y).toBe(from !== to);
    }
  };
  fc.assert(fc.property(graphs, holds), { seed: 6, numRuns: 100 });
});
