import envPaths from 'env-paths';

/** The platform's own places: `config` for settings, `data` for the record, `cache` for what may be deleted. */
export const directories: { config: string; data: string; cache: string } = envPaths('handoff-tui', { suffix: '' });
