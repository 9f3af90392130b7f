import type { Fault, Place } from '../../../engine/loading/faults.js';
import { placeOf } from '../../../engine/loading/source.js';
import { entryOf, isList, isMap } from '../../../engine/values.js';

export interface DefinitionFault extends Fault {
  /** `unsupported` is States Language that Step Functions may take, but that does not run here. */
  kind: 'invalid' | 'unsupported';
}

/** A value in a definition, with its place, and the means to report a fault there. */
export class Spot {
  constructor(
    readonly value: unknown,
    /** How a message names it, such as `"Next" in the state "Charge"`. */
    readonly label: string,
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

  get items(): Spot[] {
    if (!isList(this.value)) return [];
    return this.value.map((item, index) => this.inner(item, index, `item ${index + 1} of ${this.label}`));
  }

  field(key: string): Spot {
    const value = isMap(this.value) ? entryOf(this.value, key) : undefined;
    return this.inner(value, key, `"${key}" in ${this.owner}`);
  }

  /** An entry of `States`. */
  state(name: string): Spot {
    const { value, place } = this.field(name);
    return new Spot(value, `the state "${name}"`, place, this.faults);
  }

  /** `problem` goes on from the label, as in "must be text." */
  invalid(problem: string): void {
    this.report('invalid', `${this.label} ${problem}`);
  }

  unsupported(remedy: string): void {
    this.report('unsupported', `${this.label} is not supported. ${remedy}`);
  }

  private report(kind: DefinitionFault['kind'], text: string): void {
    const message = text.charAt(0).toUpperCase() + text.slice(1);
    this.faults.push({ place: this.place, message, severity: 'error', kind });
  }

  private inner(value: unknown, key: string | number, label: string): Spot {
    return new Spot(value, label, placeOf(this.value, key) ?? this.place, this.faults, this.owner);
  }
}
