export const keysOf = <Key extends string>(table: Partial<Record<Key, unknown>>): Key[] =>
  Object.keys(table) as Key[];
