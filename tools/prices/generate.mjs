// Writes the price table from one release of @pydantic/genai-prices, with its licence beside it.
// Usage: node generate.mjs VERSION FILE. docs/prices.md describes the format.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PACKAGE = '@pydantic/genai-prices';

const npm = (...args) => execFileSync('npm', args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

const [version, file] = process.argv.slice(2);
if (!file) {
  console.error('Usage: node generate.mjs VERSION FILE');
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), 'prices-'));
try {
  npm('install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', `${PACKAGE}@${version}`);
  const require = createRequire(join(folder, 'index.js'));
  const installed = join(folder, 'node_modules', PACKAGE);
  const release = require(join(installed, 'package.json')).version;
  const date = JSON.parse(npm('view', `${PACKAGE}@${release}`, 'time', '--json'))[release].slice(0, 10);

  // With no update asked for, this is the data bundled in the release.
  const input = JSON.stringify(await require(PACKAGE).waitForUpdate());
  const flags = ['--output', file, '--date', date, '--source', `${PACKAGE} ${release}`];
  execFileSync('go', ['run', './cmd/genai-runs', 'prices', '-', ...flags], { input, stdio: ['pipe', 'inherit', 'inherit'] });
  copyFileSync(join(installed, 'LICENSE'), `${file}.LICENSE`);
} finally {
  rmSync(folder, { recursive: true });
}
