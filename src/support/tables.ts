/** `Object.keys`, typed as the table's keys. */
export const keysOf = <Key extends string>(table: Partial<Record<Key, unknown>>): Key[] =>
  Object.keys(table) as Key[];
