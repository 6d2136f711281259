import type { Table } from '../../../core/assets/tables';

export interface Registration {
  name: string;
  /** Where the function's code is. */
  address: number;
  /** Where the code that registers it is. */
  registeredAt: number;
}

/** What a Windows program offers to Lua scripts. */
export interface Executable {
  kind: 'executable';
  /** The address of the routine that registers them. */
  registrar?: number;
  functions: Registration[];
  /** Engine functions whose names the code uses in some other way, which may be a registration too. */
  unclearNames: string[];
  /** Why `functions` may not be all that it has. Scripts are not checked against such a program. */
  doubt?: string;
  /** The functions beside their use in the game's scripts. It is there once the file has been composed. */
  table?: Table;
}
