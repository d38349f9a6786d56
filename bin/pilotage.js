#!/usr/bin/env node
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Pilotage needs Node.js 20.19 or later. This is ${process.version}.`);
  process.exit(1);
}

const { bytecode, prepare, root } = await import('../scripts/prepare.js');
const [command, ...options] = process.argv.slice(2);
// `serve --dev` and `serve --help` need no production build.
prepare({
  web: command === 'serve' && !options.some((option) => ['--dev', '--help', '-h'].includes(option)),
});

const { existsSync, readFileSync } = process.getBuiltinModule('node:fs');
const dist = process.getBuiltinModule('node:path').join(root, 'dist');

if (command === 'check') {
  const { Script } = process.getBuiltinModule('node:vm');
  const filename = `${dist}/check.js`;
  const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
  script.runInThisContext()(process.getBuiltinModule);
} else {
  process.env.PILOTAGE_DIST = dist;
  process.env.PILOTAGE_BUILD_ID = readFileSync(`${dist}/build-id`, 'utf8');
  await import(new URL('../dist/main.js', import.meta.url).href);
}
