import { faultAt, type Fault, type Place } from '../../../engine/model/faults.js';
import { placeOf } from '../../../engine/model/source.js';
import { coded, type Coded } from '../../../message/coded.js';
import type { Code } from '../../../message/codes.js';
import { entryOf, isList, isMap } from '../../../message/values.js';
import { capitalised, words, type Words } from '../../../message/words.js';

export interface DefinitionFault extends Fault {
  /** `unsupported` is States Language that Step Functions may take, but that does not run here. */
  kind: 'invalid' | 'unsupported';
}

/** A value in a definition, with its place, and the means to report a fault there. */
export class DefinitionNode {
  constructor(
    readonly value: unknown,
    /** How a message names it, such as `"Next" in the state "Charge"`. */
    readonly label: Words,
    readonly place: Place,
    private readonly faults: DefinitionFault[],
    private readonly owner = label,
  ) {}

  get isGiven(): boolean {
    return this.value !== undefined;
  }

  get keys(): string[] {
    return isMap(this.value) ? Object.keys(this.value) : [];
  }

  get items(): DefinitionNode[] {
    if (!isList(this.value)) return [];
    return this.value.map((item, index) =>
      this.inner(
        item,
        index,
        words(
          `item ${index + 1} of ${this.label.en}`,
          `el elemento ${index + 1} de ${this.label.es}`.replace(' de el ', ' del '),
        ),
      ),
    );
  }

  field(key: string): DefinitionNode {
    const value = isMap(this.value) ? entryOf(this.value, key) : undefined;
    return this.inner(value, key, words(`"${key}" in ${this.owner.en}`, `"${key}" en ${this.owner.es}`));
  }

  /** An entry of `States`. */
  state(name: string): DefinitionNode {
    const { value, place } = this.field(name);
    return new DefinitionNode(value, words(`the state "${name}"`, `el estado "${name}"`), place, this.faults);
  }

  /** `problem` completes a sentence that begins with the label, as "must be text." does. */
  invalid(problem: Words | Coded): void {
    this.report('invalid', 'code' in problem ? problem.code : 'invalid-workflow', problem);
  }

  unsupported(remedy: Words): void {
    this.report('unsupported', 'unsupported', words('is not supported.', 'no se admite.', remedy));
  }

  private report(kind: DefinitionFault['kind'], code: Code, problem: Words): void {
    const fault = coded(code, capitalised(this.label.en), capitalised(this.label.es), problem);
    this.faults.push({ ...faultAt(this.place, fault), kind });
  }

  private inner(value: unknown, key: string | number, label: Words): DefinitionNode {
    return new DefinitionNode(value, label, placeOf(this.value, key) ?? this.place, this.faults, this.owner);
  }
}

/** The branches of a state, or what it does with an item. */
export function flowsUnder(state: DefinitionNode): DefinitionNode[] {
  const flows = [...state.field('Branches').items, state.field('ItemProcessor'), state.field('Iterator')];
  return flows.filter(({ isGiven }) => isGiven);
}
