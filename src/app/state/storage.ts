import * as store from 'idb-keyval';

// Where a browser denies storage, idb-keyval throws at once. These reject instead, as for any other failure.

export const get = async <Value>(key: string): Promise<Value | undefined> => store.get<Value>(key);
export const getMany = async <Value>(keys: string[]): Promise<(Value | undefined)[]> =>
  store.getMany<Value>(keys);
export const set = async (key: string, value: unknown): Promise<void> => store.set(key, value);
export const keys = async (): Promise<string[]> => store.keys<string>();
export const delMany = async (names: string[]): Promise<void> => store.delMany(names);
