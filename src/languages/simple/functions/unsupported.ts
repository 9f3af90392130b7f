// Camel's functions that Arriero lacks, each with the reason and what to use.
const XML = 'Arriero reads no XML. Read it in a TypeScript bean, or use jq() or jsonpath() on JSON.';
const OBJECTS =
  "it gives one of Camel's Java objects. Use body, header, exchangeProperty, exchangeId or camelId.";
const BEANS = 'it looks up a Java object. Call a TypeScript bean, as in ${bean:name.method}.';

const REASONS: [names: RegExp, reason: string][] = [
  [/^type$/, "it reads a Java class. Write the constant's value, such as CamelFileName."],
  [/^(ref|function)$/, BEANS],
  [/^xpath$/, XML],
  [/^(exchange|camelContext|messageAs)$/, OBJECTS],
  [/^(messageHistory|routeGroup)$/, 'a message does not carry it. Use routeId or fromRouteId.'],
  [/^originalBody$/, 'the first body is not kept. Put it in a variable when the route starts.'],
  [/^load$/, 'files are read at load. Use constant: "resource:file:PATH".'],
  [/^html(Clean|Decode|Parse)$/, "it needs Java's jsoup. Use a TypeScript bean."],
  [
    /^(attachment\w*|clearAttachments|setAttachment)$/,
    'messages have no attachments. Use the body or a variable.',
  ],
  [/^a2a$/, 'there is no a2a component. Read the JSON with jq() or jsonpath().'],
];

export function whyUnsupported(name: string): string | undefined {
  const reason = REASONS.find(([names]) => names.test(name))?.[1];
  return reason && `Simple's "${name}" is not supported: ${reason}`;
}
