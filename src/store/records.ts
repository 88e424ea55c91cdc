import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { directories } from '../platform/directories.ts';
import { codeOf, orUndefined } from '../platform/failure.ts';
import { fileNameFor, replaceFile } from './files.ts';

/** A folder of small JSON files of one kind, which several processes share. One that is corrupt counts as absent. */
export class Records<Value extends object> {
  readonly folder: string;
  readonly #version: number;
  readonly #schemas: Record<number, v.GenericSchema<unknown, Value>>;

  /** By version. Each reads its version into today's shape, which is written as the highest. */
  constructor(kind: string, schemas: Record<number, v.GenericSchema<unknown, Value>>) {
    this.folder = join(directories.state, kind);
    this.#version = Math.max(...Object.keys(schemas).map(Number));
    this.#schemas = schemas;
  }

  read(key: string): Value | undefined {
    return orUndefined(() => {
      const stored = JSON.parse(readFileSync(this.pathOf(key), 'utf8'));
      const schema = this.#schemas[stored.version];
      return schema && v.parse(schema, stored);
    });
  }

  all(): Value[] {
    const names = orUndefined(() => readdirSync(this.folder).filter((name) => name.endsWith('.json'))) ?? [];
    return names.flatMap((name) => this.read(name.slice(0, -'.json'.length)) ?? []);
  }

  write(key: string, value: Value): void {
    // These are about running processes, which a power cut ends too, and waiting for the disk would delay a key.
    replaceFile(this.pathOf(key), `${JSON.stringify({ version: this.#version, ...value })}\n`, { fsync: false });
  }

  /** Removes a record. True for exactly one of several callers. */
  take(key: string): boolean {
    const taken = `${this.pathOf(key)}.${process.pid}`;
    try {
      renameSync(this.pathOf(key), taken);
    } catch (error) {
      if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return false;
      throw error;
    }
    rmSync(taken, { force: true });
    return true;
  }

  pathOf(key: string): string {
    return join(this.folder, `${fileNameFor(key)}.json`);
  }
}
