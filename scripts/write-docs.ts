import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { withTables } from './doc-tables.ts';

for (const name of readdirSync('docs')) writeFileSync(`docs/${name}`, withTables(readFileSync(`docs/${name}`, 'utf8')));
