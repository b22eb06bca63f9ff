import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { runOnModel } from '../../model/run.ts'
import { planOf, resolveSetup } from '../../scenario/setup.ts'
import { digestOf } from '../../trace/digest.ts'
import { Trace } from '../../trace/trace.ts'
import { FAILED, NOTED } from '../facts.ts'
import { CodeProblem } from '../problem.ts'
import { checkRepeats, loadCodeFile, watching } from './load-file.ts'
import { portableJobOf, setupOfPortable } from './portable-job.ts'

const root = realpathSync(mkdtempSync(join(tmpdir(), 'faultline 项目 ')))
afterAll(() => rmSync(root, { recursive: true }))

/** Gives the path of the first file. */
function project(files) {
  const folder = mkdtempSync(join(root, 'p'))
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text as string)
  }
  return join(folder, Object.keys(files)[0]!)
}

const IMPORTS = "import { defineScenario, single, replicas, sentinel } from 'faultline'"
const defining = (fields, head = '') => `${IMPORTS}; ${head}\nexport default defineScenario({\n${fields}\n})`
const client = (body, head = '') =>
  defining(`topology: single(),\nclients: { async A({ note, sleep }) {\n${body}\n} }`, head)

const traceOf = async (setup) => (await runOnModel(planOf(setup), { seed: setup.seed })).trace

async function run(path) {
  const setup = resolveSetup(await loadCodeFile(path))
  const trace = await watching(setup, () => traceOf(setup))
  await checkRepeats(setup, trace)
  return new Trace(trace)
}

async function noted(path) {
  const trace = await run(path)
  expect(trace.facts(FAILED)).toEqual([])
  return JSON.parse(trace.facts(NOTED)[0]!.detail.value!)
}

async function problemOf(path) {
  const problem = await run(path).catch((error) => error)
  expect(problem).toBeInstanceOf(CodeProblem)
  expect(problem.messageIn('zh')).toMatch(/：|。/)
  return problem.message.replace(`${dirname(path)}/`, '')
}

describe('a file loads as in Node', () => {
  test('TypeScript, with top-level await, paths, decorators, JSON, and each module in its own place', async () => {
    const path = project({
      'main.mts': client(
        "note('n', [where, data.n, new Job().constructor.name, Other.name, seen, import.meta.dirname, (await import('./late.ts')).late])",
        "import { where, Job as Other } from '@lib/where'; import data from './data.json'; const seen = await Promise.resolve([]); const mark = (type) => { seen.push(type.name) }; @mark class Job {}",
      ),
      'tsconfig.json':
        '{ "compilerOptions": { "experimentalDecorators": true, "paths": { "@lib/*": ["./库 x/*"] } } }',
      '库 x/where.ts':
        '\uFEFFexport class Job {}\r\nexport const where = [__dirname, import.meta.resolve("./a.lua")]\r\n',
      'data.json': '{ "n": 7 }',
      'late.ts': 'export const late = await Promise.resolve("late")',
    })
    const folder = dirname(path)
    const where = [join(folder, '库 x'), encodeURI(`file://${folder}/库 x/a.lua`)]
    expect(await noted(path)).toEqual([where, 7, 'Job', 'Job', ['Job'], folder, 'late'])
  })

  test('CommonJS, strict only where it says so, and with optional modules missing', async () => {
    const path = project({
      'main.cjs': `#!/usr/bin/env node
        const { defineScenario, single, run } = require('faultline')
        if (require.main === module) run(__filename)
        const codeOf = (load) => { try { load() } catch (error) { return error.code } }
        const lazy = () => require('never-installed')
        const computed = ['./lib', 'plain.js'].join('/')
        module.exports = defineScenario({ topology: single(), clients: { A: ({ note }) => note('n', [
          (function () { return this !== undefined })(), require('./lib/strict.js'), require(computed),
          codeOf(lazy), codeOf(() => require('./fast.node')), require.resolve('./lib/plain')]) } })`,
      'lib/strict.js':
        "// A comment\n'use strict'\nmodule.exports = [__filename, (function () { return this === undefined })()]",
      'lib/plain.js': 'module.exports = 010',
      'fast.node': 'binary',
    })
    const lib = join(dirname(path), 'lib')
    const missing = 'MODULE_NOT_FOUND'
    expect(await noted(path)).toEqual([
      true,
      [`${lib}/strict.js`, true],
      8,
      missing,
      missing,
      `${lib}/plain.js`,
    ])
  })

  test('CommonJS that only sloppy mode allows, with its lines', async () => {
    const path = project({
      'main.cjs': `if (!module.parent) process.exit()
        module.exports = { topology: require('faultline').single(), clients: { A: require('./old (1).js') } }`,
      'old (1).js':
        'var package = { name: "old" }\nmodule.exports = () => { with (package) throw new Error(name) }',
    })
    const [failed] = (await run(path)).facts(FAILED)
    expect(failed!.detail).toMatchObject({ message: 'Error: old', file: 'old (1).js', line: 2 })
  })

  test('packages by Node’s conditions, once a process however they are reached, through a link', async () => {
    const path = project({
      'main.mjs': client(
        "const name = 'old'; note('n', [old.kind, dual, old === createRequire(import.meta.url)(name), old === (await import(name)).default, ++old.count, await old.later(), old.modern])",
        "import old from 'old'; import dual from 'dual'; import { createRequire } from 'node:module'",
      ),
      'node_modules/old/package.json': '{ "main": "main.js", "module": "other.js" }',
      'node_modules/old/main.js':
        "with ({ kind: 'main' }) module.exports = { kind, count: 0, modern: require('./m.mjs').n, later: async () => (await import('./m.mjs')).n }",
      'node_modules/old/m.mjs': 'export const n = 3',
      'node_modules/dual/package.json':
        '{ "exports": { "module": "./no.js", "import": "./yes.mjs", "default": "./no.js" } }',
      'node_modules/dual/yes.mjs': 'export default "import"',
    })
    const link = join(root, 'link.mjs')
    symlinkSync(path, link)
    expect(await noted(link)).toEqual(['main', 'import', true, true, 1, 3, 3])
  })

  test('a module may wait for a Sentinel as it loads', async () => {
    const head =
      "import net from 'node:net'; await new Promise((resolve) => net.connect(26379, 'sentinel1', resolve))"
    const path = project({
      'main.ts': defining("topology: sentinel(), clients: { A: ({ note }) => note('n', 1) }", head),
    })
    expect(await noted(path)).toBe(1)
  })

  test('parameters take any finite number, and settings that are not modelled are told', async () => {
    const fields =
      "topology: single({ config: {\nactivedefrag: 'no',\n'tcp-keepalive': 7 } }), params: { share: 0.25, likes: 100 }, clients: { A() {} }"
    const notes = []
    const scenario = await loadCodeFile(project({ 'main.ts': defining(fields) }), ({ en }) => notes.push(en))
    expect(notes).toEqual([expect.stringContaining('main.ts:5: The setting `tcp-keepalive` is not modelled')])
    expect(scenario.params).toMatchObject({ share: { min: 0, max: 1 }, likes: { min: 0, max: 1000 } })
    expect(resolveSetup(scenario, { params: { likes: '-1.5e6', share: '2.5' } }).params).toEqual({
      likes: -1.5e6,
      share: 2.5,
    })
    expect(() => resolveSetup(scenario, { params: { likes: '1e999' } })).toThrow('It takes a number.')
  })
})

describe('bad input is told with its line', () => {
  const rest = 'topology: single(), clients: { A() {} }'
  test.each([
    [client('let = = 1'), 'main.ts:5: The code does not compile'],
    [client('', "\nimport '@acme/lock/sub'"), /^main.ts:2: .* `npm install @acme\/lock`/],
    [client("await import('absent')"), /^main.ts:5: .* `npm install absent`/],
    [client('', "import './absent.ts'"), 'main.ts:1: Cannot find “./absent.ts”. Check the path'],
    [client('sentinal()', "import { sentinal } from 'faultline'"), /^main.ts:1: .* Did you mean “sentinel”/],
    [client("await run('x')", "import { run } from 'faultline'"), 'main.ts:5: The scenario calls `run`'],
    [
      client("require(['./main', 'ts'].join('.'))"),
      'main.ts:5: The code loads main.ts by a name that it computes',
    ],
    [client('', "\nthrow new Error('no key')"), 'main.ts:2: Loading the file failed: Error: no key'],
    [client('', 'await new Promise(() => {})'), 'main.ts: The file had not loaded after 60 s'],
    [client('', 'process.exit(1)'), 'main.ts: The file called `process.exit`'],
    ['export const scenario = 1', 'main.ts: The default export is undefined.'],
    [defining(`${rest},\nverfy() {}`), 'main.ts:4: There is no field `verfy`. Did you mean `verify`?'],
    [defining(`${rest},\nfaults: []`), 'main.ts:4: There is no field `faults`. The fields here are'],
    [defining('topology: single'), 'main.ts:3: `topology` cannot be function single.'],
    [defining('topology: sentinel(1000)'), 'main.ts:3: The options of a topology cannot be 1000.'],
    [defining('topology: sentinel({\ndownAfter: 5 })'), /^main.ts:4: .* Did you mean `downAfterMs`/],
    [defining('topology: replicas(17)'), 'main.ts:3: `replicas(n)` cannot be 17.'],
    [
      defining('topology: single({ config: {\nappendonly: true } })'),
      'main.ts:4: `topology.config.appendonly`',
    ],
    [defining("clients: { A() {} }, topology: single({ config: {\nhz: 'fast' } })"), /^main.ts:4: .*hz/],
    [defining('topology: single(),\nclients: {}'), 'main.ts:4: `clients` needs at least one'],
    [
      defining('topology: single(), clients: {\nverify() {} }'),
      'main.ts:4: A client cannot be called “verify”',
    ],
    [
      defining('topology: single(), clients: {\nredis1() {} }'),
      'main.ts:4: A client cannot be called “redis1”',
    ],
    [defining("topology: single(), clients: {\n'a,b'() {} }"), 'main.ts:4: “a,b” cannot be a name'],
    [defining('topology: single(), clients: {\n__proto__: () => {} }'), 'main.ts:4: Every JavaScript object'],
    [
      defining('topology: single(), clients: {\nA: Promise.resolve() }'),
      'main.ts:4: `clients.A` cannot be Promise',
    ],
    [defining('topology: single(), clients: {\n*A() {} }'), 'main.ts:4: `clients.A` is a generator'],
    [defining(`${rest}, params: {\nn: '5' }`), 'main.ts:4: `params.n` cannot be "5"'],
    [defining(`${rest}, params: {\nseed: 5 }`), 'main.ts:4: A parameter cannot be called “seed”'],
  ])('%#: $1', async (text, message) => {
    expect(await problemOf(project({ 'main.ts': text }))).toMatch(message)
  })

  test('a file that is not there', async () => {
    expect(await problemOf(join(root, 'absent.ts'))).toMatch('absent.ts: There is no file to run here')
  })
})

describe('a run repeats', () => {
  const real = "const real = Function('return this')()"

  test('wherever the project is, however it is named, and from a job', async () => {
    const files = {
      'main.ts': client("console.error(new Error('seen')); fail()", "import fail from 'fail'"),
      'node_modules/fail/index.js':
        'module.exports = () => require("fs").readFileSync(__dirname + "/absent")',
    }
    const here = await run(project(files))
    const setup = resolveSetup(await loadCodeFile(relative('', project(files))))
    const carried = await setupOfPortable(JSON.parse(JSON.stringify(portableJobOf(setup))))
    expect(here.facts(FAILED)[0]!.detail).toMatchObject({ file: 'main.ts', line: 5 })
    expect(here.data.text).not.toContain(process.cwd())
    expect(digestOf(await traceOf(carried))).toBe(digestOf(here.data))
  })

  test.each([
    ['real.Date.now() + ":" + real.performance.now()', 'readings of the real clock'],
    ['real.Math.random()', 'Every run differs'],
    ['[URL.leftByTest, URL.leftByTest = 1]', 'the first probably left state'],
  ])('or else is refused, with a suspicion: %s', async (value, suspicion) => {
    const message = await problemOf(
      project({ 'main.ts': client(`await sleep(5); note('n', ${value})`, real) }),
    )
    expect(message).toMatch(/does not repeat.*\n {2}5 ms A .*\n {2}5 ms A /)
    expect(message).toMatch(suspicion)
  })

  test('and real asynchronous work is refused at its line', async () => {
    const path = project({ 'main.ts': client('await new Promise((go) => real.setInterval(go, 5000))', real) })
    expect(await problemOf(path)).toMatch('main.ts:5: The code began real asynchronous work (Timeout)')
  })
})
