// The only place that makes elements. A string always becomes a text node, so nothing is ever parsed as markup.

export type Child = Node | string | number | false | null | undefined | Child[];
type Listener = (event: Event) => void;

/** A function listens to the event of its name. `key` gives an element its identity among its siblings. */
export type Attributes = Record<string, string | number | boolean | null | undefined | Listener>;

const listeners = new WeakMap<EventTarget, Record<string, Listener>>();

function dispatch(this: EventTarget, event: Event): void {
  listeners.get(this)?.[event.type]?.(event);
}

function listen(element: Element, byType: Record<string, Listener>): void {
  listeners.set(element, byType);
  for (const type of Object.keys(byType)) element.addEventListener(type, dispatch);
}

function nodesOf(child: Child): Node[] {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (child instanceof Node) return [child];
  return child === false || child === null || child === undefined ? [] : [new Text(String(child))];
}

function fill<Made extends Element>(element: Made, attributes: Attributes, children: Child[]): Made {
  const byType: Record<string, Listener> = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') byType[name] = value;
    else if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name === 'key' ? 'data-key' : name, value === true ? '' : String(value));
  }
  listen(element, byType);
  for (const node of nodesOf(children)) element.append(node);
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(
  tag: keyof SVGElementTagNameMap,
  attributes: Attributes,
  ...children: Child[]
): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

function identityOf(node: Node): string {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute('data-key') ?? node.classList[0] ?? ''}`;
}

function update(old: Node, fresh: Node): void {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const choice = fresh instanceof HTMLSelectElement ? fresh.value : undefined;
  // Whether a disclosure is open is the reader's choice.
  for (const name of old.getAttributeNames())
    if (name !== 'open' && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (name !== 'open' && old.getAttribute(name) !== value) old.setAttribute(name, value);
  listen(old, listeners.get(fresh) ?? {});
  patch(old, [...fresh.childNodes]);
  if (old instanceof HTMLInputElement) old.checked = fresh.hasAttribute('checked');
  if (old instanceof HTMLSelectElement && choice !== undefined && old.value !== choice) old.value = choice;
}

/** Makes the parent show `content`, keeping the elements it has: so focus, selection, scroll and typed text stay. */
export function patch(parent: Element, content: Child): void {
  const spare = new Map<string, Node[]>();
  for (const node of parent.childNodes) {
    const alike = spare.get(identityOf(node));
    if (alike) alike.push(node);
    else spare.set(identityOf(node), [node]);
  }
  const wanted = nodesOf(content).map((fresh) => {
    const old = spare.get(identityOf(fresh))?.shift();
    if (old) update(old, fresh);
    return old ?? fresh;
  });
  // Removing first means that what stays is not moved, which would blur it.
  for (const node of [...spare.values()].flat()) parent.removeChild(node);
  let next: Node | null = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}
