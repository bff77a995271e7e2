/**
 * A deep copy in which every typed array has a buffer of its own. Short arrays inside the library are cut from one
 * shared buffer, which a caller must not be able to change or transfer.
 */
export function unshared<Value>(value: Value): Value {
  if (value instanceof Float64Array || value instanceof Uint8Array) return value.slice() as Value;
  if (Array.isArray(value)) return value.map(unshared) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, unshared(item)])) as Value;
}
