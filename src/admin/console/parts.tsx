// The pieces that views are made of. Preact writes a string as a text node, so nothing is ever parsed as markup.
import type { ComponentChildren, VNode } from 'preact';
import { parseJson } from './api.js';
import { say } from './language.js';
import { href, varied, type Place } from './navigation.js';
import type { Page } from './shapes/common.js';

export interface Parent {
  children?: ComponentChildren;
}

/** Its children are the page's actions. */
export function Heading(props: Parent & { title: string; subtitle: ComponentChildren }): VNode {
  return (
    <header class="heading">
      <div>
        <h1>{props.title}</h1>
        <p>{props.subtitle}</p>
      </div>
      <div class="actions">{props.children}</div>
    </header>
  );
}

export function Card({
  title,
  actions,
  children,
}: Parent & { title: string; actions?: ComponentChildren }): VNode {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <div class="actions">{actions}</div>
      </header>
      {children}
    </section>
  );
}

export function Empty({
  title,
  explanation,
  children,
}: Parent & { title: string; explanation: string }): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      <p>{explanation}</p>
      {children}
    </div>
  );
}

export interface ButtonProps extends Parent {
  onClick: () => void;
  look?: string;
  /** For screen readers, where the label alone does not say what it acts on. */
  name?: string;
  disabled?: boolean;
}

export function Button({ onClick, look = '', name, disabled, children }: ButtonProps): VNode {
  return (
    <button type="button" class={`button ${look}`} aria-label={name} disabled={disabled} onClick={onClick}>
      {children}
    </button>
  );
}

export function OrderLink({ orden }: { orden: string }): VNode {
  return <a href={href(['orders', orden])}>{orden}</a>;
}

export function Field({ label, children }: Parent & { label: string }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

/** A choice that a dialog needs. Among several, none is made for the operator. */
export function PickOne({ name, values }: { name: string; values: string[] }): VNode {
  return (
    <select name={name} required autofocus>
      {(values.length === 1 ? values : ['', ...values]).map((value) => (
        <option value={value}>{value}</option>
      ))}
    </select>
  );
}

export function Facts({ pairs }: { pairs: [label: string, value: ComponentChildren][] }): VNode {
  return (
    <dl class="facts">
      {pairs.map(([label, value]) => (
        <div>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Indents the JSON that ends a text, such as a body after its status or request line. */
function indented(text: string): string {
  const start = text.search(/(?<=^|\s)[{[]/);
  if (start < 0) return text;
  try {
    return text.slice(0, start) + JSON.stringify(parseJson(text.slice(start)), null, 2);
  } catch {
    return text;
  }
}

export function Code({ value }: { value: unknown }): VNode {
  return (
    <pre tabIndex={0}>{typeof value === 'string' ? indented(value) : JSON.stringify(value, null, 2)}</pre>
  );
}

/** One side of a difference, as JSON text. With none, that side lacks the field. */
export function side(Tag: 'del' | 'ins', json: string | null | undefined): VNode {
  return typeof json === 'string' ? <Tag>{json}</Tag> : <em>{say('absent', 'ausente')}</em>;
}

/** Whether it is open is the reader's choice, which a refresh leaves alone. */
export function Disclosure({ summary, children }: Parent & { summary: ComponentChildren }): VNode {
  return (
    <details>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}

export type Column<Row> = [
  title: ComponentChildren,
  cell: (row: Row) => ComponentChildren,
  look?: 'number' | 'wide' | 'tight',
];

interface TableProps<Row> {
  rows: Row[];
  keyOf: (row: Row) => string | number;
  columns: Column<Row>[];
}

export function Table<Row>({ rows, keyOf, columns }: TableProps<Row>): VNode {
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            {columns.map(([title, , look]) => (
              <th scope="col" class={look}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {columns.map(([title, cell, look]) => (
                <td class={look} data-title={typeof title === 'string' ? title : undefined}>
                  <div class="cell">{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Pager({ place, page: { next } }: { place: Place; page: Page<unknown> }): VNode | null {
  const isFirst = place.query.cursor === undefined;
  if (isFirst && next === null) return null;
  return (
    <footer class="actions">
      {!isFirst && (
        <a class="button" href={varied(place, {})}>
          {say('Newest', 'Más recientes')}
        </a>
      )}
      {next !== null && (
        <a class="button" href={varied(place, { cursor: next })}>
          {say('Older', 'Anteriores')}
        </a>
      )}
    </footer>
  );
}

/** Filters live in the address, so that a filtered list can be shared. */
export function filterBy(place: Place, name: string, value: string): void {
  location.hash = varied(place, { [name]: value });
}

export interface FilterProps {
  place: Place;
  name: string;
  label: string;
}

/** The first choice is the default. A value from the address that is not among them is added. */
export function Choice({
  place,
  name,
  label,
  choices,
}: FilterProps & { choices: [string, string][] }): VNode {
  const chosen = place.query[name] ?? choices[0]?.[0] ?? '';
  const all = choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen, chosen]];
  return (
    <Field label={label}>
      <select
        aria-label={label}
        value={chosen}
        onChange={(event) => filterBy(place, name, event.currentTarget.value)}
      >
        {all.map(([value, text]) => (
          <option value={value}>{text}</option>
        ))}
      </select>
    </Field>
  );
}
