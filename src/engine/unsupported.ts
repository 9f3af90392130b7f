// What Camel has and Arriero lacks, with the way round. It is consulted only for names that the catalog does not know.
import type { Kind } from './definitions.js';

interface Unsupported {
  /** Names by kind, separated by spaces. `*` stands for any ending. */
  names: Partial<Record<Kind | 'option', string>>;
  reason: string;
  remedy: string;
}

const UNSUPPORTED: readonly Unsupported[] = [
  {
    names: {
      language: 'groovy java joor js mvel ognl python spel wasm datasonnet',
      component: 'groovy mvel class wasm',
      format: 'groovy*',
      option: 'script scriptLanguage',
    },
    reason: 'route files hold no code here',
    remedy: 'Use jq or JSONata, or a TypeScript bean (a Nest provider) in a "bean" step',
  },
  { names: { language: 'csimple' }, reason: 'it compiles to Java', remedy: 'Use simple' },
  {
    names: {
      language: 'xpath xquery xtokenize',
      component: 'xslt* xquery xj validator schematron cxf* spring-ws stax',
      format: 'jacksonXml jaxb soap xmlSecurity tidyMarkup',
    },
    reason: 'Arriero does not read XML',
    remedy: 'Turn the XML into JSON in a TypeScript bean, then use jsonpath, jq or JSONata',
  },
  {
    names: {
      entry: 'routeTemplate templatedRoute',
      step: 'kamelet',
      component: 'kamelet',
    },
    reason: 'Arriero has no Kamelets or route templates',
    remedy: 'Write the steps as a route from "direct:", and pass its parameters in variables',
  },
  {
    names: {
      component:
        'kafka jms sjms* activemq* amqp paho* mqtt* spring-rabbitmq rabbitmq nats pulsar stomp rocketmq knative',
    },
    reason: 'Arriero has no clients for message brokers',
    remedy:
      'Use "seda:" for a queue in memory, "ledger:" and "channel:" for a durable one, or the HTTP API of the broker',
  },
  {
    names: {
      component:
        'aws* azure* google* huaweicloud* ibm* kubernetes* minio salesforce servicenow slack telegram jira github* openai langchain4j* docling keycloak',
    },
    reason: 'Arriero has no components for cloud services',
    remedy: 'Call the service with "https:", or with its SDK in a TypeScript bean',
  },
  {
    names: { component: 'jdbc spring-jdbc jpa mybatis sql-stored' },
    reason: 'it needs Java database libraries',
    remedy: 'Use "sql:", with useMessageBodyForSql=true if the body is the statement',
  },
  {
    names: {
      component:
        'mongodb* cql couch* elasticsearch* opensearch infinispan hazelcast* caffeine* spring-redis qdrant',
    },
    reason: 'Arriero has no client for this store',
    remedy: 'Use "sql:", or its client in a TypeScript bean',
  },
  {
    names: { component: 'jetty netty-http undertow servlet vertx-http rest-openapi' },
    reason: 'Arriero has one HTTP server and one client',
    remedy: 'Use "platform-http:" or "rest" to serve, and "http:" to call',
  },
  {
    names: { component: 'ftp ftps scp smb' },
    reason: 'files travel only by SFTP',
    remedy: 'Use "sftp:" or "file:"',
  },
  {
    names: { component: 'smtp* imap* pop3* exec as2 ldap netty mina mllp grpc vertx-websocket' },
    reason: 'Arriero does not speak this protocol',
    remedy: 'Use a Node library in a TypeScript bean',
  },
  {
    names: { component: 'velocity freemarker thymeleaf string-template jte jolt jslt smooks' },
    reason: 'its engine is a Java library',
    remedy: 'Use "mustache:" for text, or "jsonata:" for JSON',
  },
  {
    names: {
      format: 'avro protobuf bindy beanio hl7 fhir* zip* gzip* tarFile pgp crypto univocity* smooks ocsf',
    },
    reason: 'Arriero does not read this format',
    remedy: 'Use json, yaml, csv or x12, or convert the body in a TypeScript bean',
  },
  {
    names: { step: 'saga', component: 'saga' },
    reason: 'Arriero has no saga service',
    remedy: 'Write the steps and their compensations as a workflow',
  },
  {
    names: { step: 'claimCheck' },
    reason: 'variables do its job',
    remedy: 'Keep the body with "setVariable"',
  },
  {
    names: { step: 'policy' },
    reason: 'a policy is Java code',
    remedy: 'Use "transacted", or a TypeScript bean that throws to refuse',
  },
  {
    names: { component: 'stream' },
    reason: 'standard output is the log',
    remedy: 'Use "log:", or "file:" to read',
  },
  { names: { component: 'once' }, reason: 'a timer does its job', remedy: 'Use "timer:name?repeatCount=1"' },
  { names: { component: 'file-watch' }, reason: 'folders are polled', remedy: 'Use "file:" with noop=true' },
  {
    names: { step: 'resequence' },
    reason: 'it would hold messages only in memory',
    remedy: 'Store them with "ledger:", which delivers in sequence',
  },
  {
    names: { step: 'dynamicRouter routingSlip loadBalance' },
    reason: 'Arriero lacks this pattern',
    remedy: 'Use "recipientList", or "toD" in a "loop" or "doTry"',
  },
  {
    names: {
      entry: 'intercept*',
      step: 'intercept*',
      option: 'intercept interceptFrom interceptSendToEndpoint',
    },
    reason: 'a route runs only the steps that it shows',
    remedy: 'Put the shared steps in a route from "direct:", and call it',
  },
  {
    names: {
      entry: 'transformers validators',
      step: 'transformDataType',
      option: 'inputType outputType fromType toType',
    },
    reason: 'Arriero has no registry of data types',
    remedy: 'Use "unmarshal", "convertBodyTo" or "json-validator:" as a step',
  },
  {
    names: { component: 'controlbus master', option: 'routePolicy routePolicyRef' },
    reason: 'routes start and stop with the router',
    remedy: 'Use "cron:" for a schedule, "throttle" for a limit, or pause a channel through the admin API',
  },
  {
    names: {
      bean: '*',
      option:
        'factoryMethod factoryBean builderClass builderMethod onRedeliveryRef onExceptionOccurredRef onPrepareFailureRef retryWhileRef',
    },
    reason: 'Arriero runs no Java',
    remedy: 'Write it in TypeScript as a Nest provider, which routes find by its name',
  },
];

/** Whether the name is the pattern, or starts as one that ends in `*`. */
export function matchesName(pattern: string, name: string): boolean {
  return pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
}

/** The reason and the remedy, as two sentences, if the name is one that Arriero leaves out. */
export function whyUnsupported(kind: Kind | 'option', name: string): string | undefined {
  // Any other name with a package is taken for a Java class.
  if (kind === 'bean' && !/^(?!arriero\.).+\./.test(name)) return undefined;
  const found = UNSUPPORTED.find(({ names }) =>
    names[kind]?.split(' ').some((each) => matchesName(each, name)),
  );
  return found && `${found.reason}. ${found.remedy}.`;
}
