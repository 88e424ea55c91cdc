// Our server in an agent's settings, as text in and text out.
import { isDeepStrictEqual } from 'node:util';
import { parse } from '@decimalturn/toml-patch';
import type { ServerSetup } from '../agents/agent.ts';
import { RECALL_SERVER } from '../agents/recall-tools.ts';
import { Failure, messageOf } from '../platform/failure.ts';
import { type JsonObject, objectIn } from '../platform/json.ts';
import { parseUserJson, withValue } from '../text/json-text.ts';
import { withoutValue } from './json-removal.ts';

const TABLE_HEADER = /^[ \t]*\[/;

interface ServerFormat {
  parse(text: string, path: string): JsonObject;
  add(text: string, key: string, entry: JsonObject): string;
  remove(text: string, key: string): string;
}

const FORMATS: Record<ServerSetup['format'], ServerFormat> = {
  json: {
    parse: parseUserJson,
    add: (text, key, entry) => withValue(text.trim() === '' ? '{}\n' : text, [key, RECALL_SERVER], entry),
    remove: (text, key) => withoutValue(text, [key, RECALL_SERVER]),
  },
  toml: {
    parse(text, path) {
      try {
        return parse(text);
      } catch (error) {
        throw new Failure(`${path} does not parse, so nothing was changed: ${messageOf(error)}`);
      }
    },
    // A table at the end leaves every other byte where it was.
    add(text, key, entry) {
      const lines = Object.entries(entry).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
      const gap = text === '' ? [] : text.endsWith('\n') ? [''] : ['', ''];
      return text + [...gap, `[${key}.${RECALL_SERVER}]`, ...lines, ''].join(text.includes('\r\n') ? '\r\n' : '\n');
    },
    remove(text, key) {
      const kept: string[] = [];
      let isOurs = false;
      for (const line of text.split(/(?<=\n)/)) {
        if (TABLE_HEADER.test(line)) {
          const [table, name] = line
            .replace(/["'\s]/g, '')
            .slice(1)
            .split(/[.\]]/);
          isOurs = table === key && name === RECALL_SERVER;
          if (isOurs && kept.at(-1)?.trim() === '') kept.pop();
        }
        if (!isOurs || /^\s*(?:#|$)/.test(line)) kept.push(line);
      }
      return kept.join('');
    },
  },
};

/** The server that has our name, whoever put it there. Throws a `Failure` if the text does not parse. */
export function serverIn(text: string, setup: ServerSetup): unknown {
  return split(text, setup).server;
}

/** With our server as `entry`, or with none. Throws a `Failure` if that would change anything else. */
export function withServer(text: string, setup: ServerSetup, entry: JsonObject | undefined): string {
  const { add, remove } = FORMATS[setup.format];
  const before = split(text, setup);
  const cleared = before.server === undefined ? text : remove(text, setup.key);
  const edited = entry ? add(cleared, setup.key, entry) : cleared;
  if (isDeepStrictEqual(split(edited, setup), { ...before, server: entry })) return edited;
  throw new Failure(
    `Cannot change ${setup.key}.${RECALL_SERVER} in ${setup.file} as it is written. Nothing was changed.`,
  );
}

function split(text: string, { format, file, key }: ServerSetup): { server: unknown; others: object; rest: object } {
  // By way of JSON, since the parsers make objects without a prototype.
  const plain = (_name: string, value: unknown): unknown => (typeof value === 'bigint' ? String(value) : value);
  const { [key]: servers, ...rest } = JSON.parse(JSON.stringify(FORMATS[format].parse(text, file), plain));
  const { [RECALL_SERVER]: server, ...others } = objectIn(servers);
  return { server, others, rest };
}
