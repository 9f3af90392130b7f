// Reads a definition's Zod schema into the rows of its table in the reference.

function unwrapped(schema) {
  const { innerType, out, in: input } = schema.def;
  return [schema, ...[innerType, out, input].filter(Boolean).flatMap(unwrapped)];
}

const cell = (text) => String(text).replaceAll('|', '\\|').replace(/\s+/g, ' ');

function defaultOf(layers) {
  const given = layers.find(({ def }) => def.type === 'default' || def.type === 'prefault')?.def.defaultValue;
  if (given === undefined) return layers[0].safeParse(undefined).success ? '' : 'required';
  const text = typeof given === 'object' ? Object.values(given).join(',') : String(given);
  if (text === '' || text.includes('[object')) return '';
  // A line break or a tab would show as a blank.
  return `\`${text.replace(/[\r\n\t]/g, (character) => JSON.stringify(character).slice(1, -1))}\``;
}

/** The options that do something as a table, and those that Camel has and that do nothing here as a line. */
export function optionTable(options) {
  const shape = unwrapped(options).find(({ def }) => def.shape)?.def.shape ?? {};
  const rows = [];
  const idle = [];
  for (const [name, schema] of Object.entries(shape)) {
    if (['id', 'description', 'note', 'disabled'].includes(name)) continue;
    const layers = unwrapped(schema);
    const description = layers.find((layer) => layer.description)?.description ?? '';
    const words = layers.find(({ def }) => def.type === 'enum')?.options.map((word) => `\`${word}\``);
    const meaning = [description, words && `One of ${words.join(', ')}.`].filter(Boolean).join(' ');
    if (description.startsWith('No effect')) idle.push(`\`${name}\``);
    else rows.push(`| \`${name}\` | ${cell(defaultOf(layers))} | ${cell(meaning)} |`);
  }
  return [
    rows.length > 0 && ['| Option | Default | Meaning |', '|---|---|---|', ...rows].join('\n'),
    idle.length > 0 && `Accepted, with no effect: ${idle.join(', ')}.`,
  ].filter(Boolean);
}
