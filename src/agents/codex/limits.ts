// Sets Codex's threshold for compacting by itself.
import { dirname, resolve } from 'node:path';
import { parse, patch } from '@decimalturn/toml-patch';
import { execa } from 'execa';
import * as v from 'valibot';
import { Failure, messageOf } from '../../platform/failure.ts';
import { withHome } from '../../platform/with-home.ts';
import { UserFile } from '../../store/user-file.ts';
import { parseUserJson, withValue } from '../../text/json-text.ts';
import { Catalog, CEILING, CONFIG_KEY, Config, type Model } from './compaction-limit.ts';
import { inCodexHome } from './home.ts';

export interface Goal {
  percent: number;
  reserve: number;
}

export interface LimitPlan {
  file: UserFile;
  text: string;
  changes: { model: string; from?: number | null; to: number }[];
  warnings: string[];
}

function limitOf(model: Model, window: number, { percent, reserve }: Goal): number {
  return Math.floor((percent * window * model.effective_context_window_percent) / 10_000) + reserve;
}

function ceilingWarnings(model: string, window: number, limit: number): string[] {
  return limit > window * CEILING ? [`Codex compacts ${model} at ${window * CEILING} tokens at the latest.`] : [];
}

function modelsIn(catalog: unknown, name: string): Model[] {
  const parsed = v.safeParse(Catalog, catalog);
  if (parsed.success) return parsed.output.models;
  throw new Failure(
    `${name} is not a catalog of models: ${v.getDotPath(parsed.issues[0])} is wrong. Nothing was changed.`,
  );
}

function readConfig(file: UserFile): v.InferOutput<typeof Config> {
  try {
    return v.parse(Config, parse(file.text ?? ''));
  } catch (error) {
    throw new Failure(`${file.path} does not parse, so nothing was changed: ${messageOf(error)}`);
  }
}

function planCatalog(path: string, goal: Goal): LimitPlan {
  const file = new UserFile(path);
  if (file.text === undefined) throw new Failure(`There is no catalog at ${path}.`);
  const plan: LimitPlan = { file, text: file.text, changes: [], warnings: [] };
  for (const [index, model] of modelsIn(parseUserJson(file.text, path), path).entries()) {
    const { slug, context_window: window, auto_compact_token_limit: from } = model;
    if (!window) continue;
    const to = limitOf(model, window, goal);
    plan.changes.push({ model: slug, from, to });
    plan.warnings.push(...ceilingWarnings(slug, window, to));
    if (to !== from) plan.text = withValue(plan.text, ['models', index, 'auto_compact_token_limit'], to);
  }
  return plan;
}

async function planConfig(file: UserFile, executable: string, goal: Goal): Promise<LimitPlan> {
  const config = readConfig(file);
  const { stdout, stderr, failed } = await execa(executable, ['debug', 'models'], { reject: false, input: '' });
  if (failed) throw new Failure(`"codex debug models" failed: ${stderr.trim().split('\n').at(-1)}`);
  const models = modelsIn(parseUserJson(stdout, 'codex debug models'), "Codex's answer");
  const model = config.model ? models.find(({ slug }) => slug === config.model) : models[0];
  const window = config.model_context_window ?? model?.context_window;
  if (!model || !window)
    throw new Failure(`Codex knows no context window for ${config.model}. Name a catalog with --catalog.`);
  const to = limitOf(model, window, goal);
  const from = config[CONFIG_KEY];
  const before = file.text ?? '';
  // A key at the top cannot fall into a table, and leaves every other byte where it was.
  const added = `${CONFIG_KEY} = ${to}${before.includes('\r\n') ? '\r\n' : '\n'}${before}`;
  const text = from === undefined ? added : patch(before, { ...parse(before), [CONFIG_KEY]: to });
  if (parse(text)[CONFIG_KEY] !== to)
    throw new Failure(`Cannot set ${CONFIG_KEY} in ${file.path}. Nothing was changed.`);
  const warnings = [
    ...ceilingWarnings(model.slug, window, to),
    'There is no catalog, so this one limit holds for every model. Run this again when you change model.',
  ];
  return { file, text: from === to ? before : text, changes: [{ model: model.slug, from, to }], warnings };
}

/** `catalog` is a path, or `true` to insist on the one that config.toml names. */
export async function planLimits(
  goal: Goal,
  catalog: string | true | undefined,
  executable: () => string,
): Promise<LimitPlan> {
  const file = new UserFile(inCodexHome('config.toml'));
  const config = readConfig(file);
  const configured = withHome(config.model_catalog_json ?? '');
  const path = typeof catalog === 'string' ? resolve(catalog) : configured && resolve(dirname(file.path), configured);
  if (!path && catalog) throw new Failure(`${file.path} names no model_catalog_json. Give --catalog a path.`);
  if (!path) return planConfig(file, executable(), goal);
  const plan = planCatalog(path, goal);
  if (config[CONFIG_KEY] !== undefined) plan.warnings.push(`${CONFIG_KEY} in ${file.path} overrides the catalog.`);
  return plan;
}
