// Reads a *.test.yaml, and finds every mistake that can be found without the routes.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { faultAt, LoadError, startOf, type Fault, type Place } from '../engine/model/faults.js';
import { placeAtPath, readOptions } from '../engine/model/read-options.js';
import { parseYaml, readText } from '../engine/model/source.js';
import { coded, type Coded } from '../message/coded.js';
import { suggest } from '../message/suggest.js';
import { isMap, type ValueMap } from '../message/values.js';
import { words } from '../message/words.js';
import { readDocument } from '../workflows/machine/reading/document.js';
import {
  testFile,
  type Expectation,
  type Send,
  type StubReply,
  type WrittenStub,
  type WrittenTest,
} from './format.js';

type WrittenStep = NonNullable<WrittenTest['steps']>[number];

/** The keys that lead to a part of the file. */
export type Path = readonly (string | number)[];

export interface Stub {
  name: string;
  endpoint: string;
  replies: StubReply[];
  /** Where its `endpoint` is written. */
  place: Place;
}

export interface Step {
  /** A step with none only waits. */
  send: Send | undefined;
  waitMs: number;
  expect: Expectation;
  placeAt(path: Path): Place;
}

export interface Test {
  name: string;
  /** The test's own stubs come before the file's, since an endpoint takes the first that matches it. */
  stubs: Stub[];
  steps: Step[];
  /** Whether doors keep their guards. */
  hasGuards: boolean;
  timeoutMs: number;
}

export interface Suite {
  file: string;
  routes: string[];
  environment: Record<string, string>;
  properties: Record<string, string>;
  real: string[];
  tests: Test[];
}

class SuiteReader {
  private readonly faults: Fault[] = [];
  private readonly tree: unknown;

  constructor(
    private readonly file: string,
    private readonly text: string,
  ) {
    this.tree = readDocument(text, file);
  }

  async read(): Promise<Suite> {
    const { file, tree } = this;
    if (!isMap(tree))
      throw LoadError.at(
        startOf(file),
        coded(
          'invalid-structure',
          'A test file is a mapping. Start it with "tests:".',
          'Un archivo de pruebas es un mapa. Empiézalo con "tests:".',
        ),
      );
    const written = readOptions(testFile, tree, {
      subject: words('the test file', 'el archivo de pruebas'),
      place: startOf(file),
    });
    const shared = this.stubs(written.stubs, ['stubs'], []);
    const suite: Suite = {
      file,
      routes: written.routes.map((path, index) => this.existing(path, ['routes', index])),
      environment: this.settings('env'),
      properties: this.settings('properties'),
      real: written.real,
      tests: [],
    };
    for (const [index, test] of written.tests.entries()) {
      suite.tests.push(
        await this.test({ ...test, guards: test.guards ?? written.guards }, ['tests', index], shared),
      );
    }
    if (this.faults.length > 0) throw new LoadError(this.faults);
    return suite;
  }

  private placeAt(path: Path): Place {
    return placeAtPath(this.tree, path) ?? startOf(this.file);
  }

  private fault(path: Path, fault: Coded): void {
    this.faults.push(faultAt(this.placeAt(path), fault));
  }

  private existing(written: string, path: Path): string {
    const found = resolve(dirname(this.file), written);
    if (!existsSync(found))
      this.fault(
        path,
        coded(
          'missing-file',
          `There is no "${written}" beside the test file.`,
          `No existe "${written}" junto al archivo de pruebas.`,
        ),
      );
    return found;
  }

  /** Read again with every value as text, so that `1.10` keeps its zero. */
  private settings(key: 'env' | 'properties'): Record<string, string> {
    const { [key]: given = {} } = parseYaml(this.text, this.file) as Record<string, ValueMap | undefined>;
    for (const [name, value] of Object.entries(given)) {
      if (typeof value !== 'string')
        this.fault(
          [key, name],
          coded(
            'invalid-option',
            `"${name}" must be text. Put it in quotes.`,
            `"${name}" debe ser texto. Ponlo entre comillas.`,
          ),
        );
    }
    return given as Record<string, string>;
  }

  private stubs(written: Record<string, WrittenStub> | undefined, path: Path, shared: Stub[]): Stub[] {
    const own = Object.entries(written ?? {}).flatMap(([name, { endpoint, replies, ...reply }]): Stub[] => {
      const target =
        endpoint === undefined
          ? shared.find((other) => other.name === name)
          : { endpoint, place: this.placeAt([...path, name, 'endpoint']) };
      if (target) return [{ ...target, name, replies: replies ?? [reply] }];
      const [en, es] = [
        `The stub "${name}" needs an "endpoint"`,
        `El doble "${name}" necesita un "endpoint"`,
      ];
      this.fault(
        [...path, name],
        shared.length === 0
          ? coded('missing-option', `${en}.`, `${es}.`)
          : coded(
              'missing-option',
              `${en}, or the name of one of the file's stubs.`,
              `${es}, o el nombre de uno de los dobles del archivo.`,
              suggest(name, namesOf(shared)),
            ),
      );
      return [];
    });
    return [...own, ...shared.filter(({ name }) => !namesOf(own).includes(name))];
  }

  private async test(written: WrittenTest, path: Path, shared: Stub[]): Promise<Test> {
    const { name, send, expect, steps: several, timeout: timeoutMs } = written;
    const stubs = this.stubs(written.stubs, [...path, 'stubs'], shared);
    const given: WrittenStep[] = several ?? (send ? [{ send, expect }] : []);
    if (several ? (send ?? expect) : !send) {
      this.fault(
        path,
        coded(
          'invalid-test',
          'A test has either "send" and "expect", or a list of them under "steps".',
          'Una prueba tiene "send" y "expect", o bien una lista de ellos bajo "steps".',
        ),
      );
    } else if (given.every((step) => Object.keys(step.expect ?? {}).length === 0)) {
      this.fault(
        path,
        coded(
          'invalid-test',
          `The test "${name}" expects nothing. Give it an "expect".`,
          `La prueba "${name}" no espera nada. Dale un "expect".`,
        ),
      );
    }
    const steps: Step[] = [];
    for (const [index, step] of given.entries()) {
      steps.push(await this.step(step, several ? [...path, 'steps', index] : path, stubs));
    }
    const triesGuards = steps.some((step) => (step.send?.sign ?? step.send?.from) !== undefined);
    return {
      name,
      stubs,
      steps,
      hasGuards: written.guards ?? triesGuards,
      timeoutMs,
    };
  }

  private async step(
    { send, wait: waitMs = 0, expect = {} }: WrittenStep,
    path: Path,
    stubs: Stub[],
  ): Promise<Step> {
    for (const name of Object.keys(expect.received ?? {})) {
      if (namesOf(stubs).includes(name)) continue;
      this.fault(
        [...path, 'expect', 'received', name],
        coded(
          'unknown-stub',
          `Unknown stub "${name}".`,
          `No existe el doble "${name}".`,
          suggest(name, namesOf(stubs)),
        ),
      );
    }
    if (send?.bodyFile !== undefined) {
      const file = this.existing(send.bodyFile, [...path, 'send', 'bodyFile']);
      if (existsSync(file)) send.body = await readText(file);
    }
    return { send, waitMs, expect, placeAt: (rest) => this.placeAt([...path, ...rest]) };
  }
}

function namesOf(stubs: Stub[]): string[] {
  return stubs.map(({ name }) => name);
}

export async function readSuite(file: string): Promise<Suite> {
  return new SuiteReader(file, await readText(file)).read();
}
