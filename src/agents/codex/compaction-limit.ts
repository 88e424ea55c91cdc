// Codex's threshold for compacting by itself, which is either per model in a catalog or one key in config.toml.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from '@decimalturn/toml-patch';
import * as v from 'valibot';
import { orUndefined } from '../../platform/failure.ts';
import { withHome } from '../../platform/with-home.ts';
import { connectionArguments } from '../argument-kinds.ts';
import type { Usage } from '../link/agent-link.ts';
import { COMMAND_LINE } from './arguments.ts';
import { inCodexHome } from './home.ts';

export const CONFIG_KEY = 'model_auto_compact_token_limit';
/** Codex compacts at this share of the window at the latest, whatever the limit says. */
export const CEILING = 0.9;

/** The share of a model's window that Codex reports as its own, unless the catalog says otherwise. */
const USABLE_PERCENT = 95;

export const Catalog = v.object({
  models: v.array(
    v.object({
      slug: v.string(),
      context_window: v.nullish(v.number()),
      effective_context_window_percent: v.nullish(v.number(), USABLE_PERCENT),
      auto_compact_token_limit: v.nullish(v.number()),
    }),
  ),
});
export type Model = v.InferOutput<typeof Catalog>['models'][number];

export const Config = v.object({
  model: v.optional(v.string()),
  model_context_window: v.optional(v.number()),
  model_catalog_json: v.optional(v.string()),
  [CONFIG_KEY]: v.optional(v.number()),
});

const textAt = (path: string): string => orUndefined(() => readFileSync(path, 'utf8')) ?? '';

/** The user's file, their profile, the project's file and the command line, each over the one before. */
function configOf(args: readonly string[]): v.InferOutput<typeof Config> {
  const given = connectionArguments(args, COMMAND_LINE).flatMap(
    (arg) => /^(--[\w-]+)=(.*)/s.exec(arg)?.slice(1) ?? arg,
  );
  const valuesOf = (...options: string[]): string[] =>
    given.filter((_, index) => options.includes(given[index - 1] ?? ''));
  const profiles = valuesOf('-p', '--profile').map((name) => inCodexHome(`${name}.config.toml`));
  const layers = [
    ...[inCodexHome('config.toml'), ...profiles, '.codex/config.toml'].map(textAt),
    ...valuesOf('-c', '--config'),
  ];
  return Object.assign({}, ...layers.map((layer) => orUndefined(() => v.parse(Config, parse(layer)))));
}

export function compactionLimit(args: readonly string[], slug?: string): Usage {
  const config = configOf(args);
  const path = config.model_catalog_json && resolve(inCodexHome('.'), withHome(config.model_catalog_json));
  const catalog = path ? orUndefined(() => v.parse(Catalog, JSON.parse(textAt(path)))) : undefined;
  const model = catalog?.models.find((candidate) => candidate.slug === (slug ?? config.model));
  return {
    compactsAt: config[CONFIG_KEY] ?? model?.auto_compact_token_limit ?? undefined,
    ceiling: (100 * CEILING) / (model?.effective_context_window_percent ?? USABLE_PERCENT),
  };
}
