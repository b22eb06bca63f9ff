import { runInThisContext } from 'node:vm'
import { expect, test } from 'vitest'
import { REPORTER } from './code.ts'
import { instrument } from './instrument.ts'
import { Calls } from './process/calls.ts'

async function logOf(text) {
  const calls = new Calls({ world: { nowUs: () => 0 }, code: { watchErrors: () => false } })
  const log = []
  await runInThisContext(`(async (${REPORTER}, log) => {${text}\n})`)(calls, (value) => log.push(value))
  return log
}

test.each([
  'const a = undefined; log(a?.b().c.d()); log(a?.()); log({ f: () => 1 }.f?.())',
  'const o = { n: 1, f() { return this.n } }; log((o.f)()); log(o["f"]((1, 2), ...[3],)); log(o.f(/* ) */))',
  'class A { b = class { c = 1 } }; log(new new A().b().c); log(new A instanceof A)',
  'class A { f() { return 1 } }; class B extends A { constructor() { super() } f() { return super.f() } }; log(new B().f())',
  'const x = 1\nlog(eval("x"))\nlog(`${String(log(2))}😀`); log(typeof(log(3)))',
  'const f = async () => ({ a: 1 }), g = async () => { return(0), f() }; log(await(g())); log(await await 2)',
  'try { throw(1), 2 } catch (e) { log(e) }; try { await Promise.reject(3) } catch (e) { log(e) }',
  'let s = "", a, b; s += 1, s = s + 2; [a, b] = [{ s }, `${s}`]; ({ a = [] } = { a }); log((() => ({ a, b }))()); for (s of[[1]]) log(s)',
  'await { then(resolve) { log("once"); resolve() } }',
  `const turns = async (name) => { for (const i of [1, 2, 3]) log(name + await Promise.resolve(i)); return Promise.resolve() }
   await Promise.all([turns('a').then(() => log('A')), Promise.resolve().then(() => log('p')).then(() => turns('b'))])`,
])('runs as it did, on the same lines: %s', async (text) => {
  const changed = instrument(text, 'a.js', { countsMemory: true })
  expect(changed).toContain(REPORTER)
  expect(changed.split('\n')).toHaveLength(text.split('\n').length)
  expect(await logOf(changed)).toEqual(await logOf(text))
})

test('reads TypeScript, and leaves alone what the bundler must see or report', () => {
  expect(instrument('f<T>(<T>x!)', 'a.ts')).toContain('f<T>(...__lines.call("a.ts:1:f",[<T>x!]))')
  for (const text of ['require("a"); import("b"); require.resolve("c")', '@a() class B {}', 'f(('])
    expect(instrument(text, 'a.ts')).toBe(text)
})
