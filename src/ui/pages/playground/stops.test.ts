import { expect, test } from 'vitest'
import { lineAt, momentOf, stopsOf } from '../../../scenario/script/stops.ts'
import { nodesAt } from '../../panels/keys/holdings.ts'
import { runScript } from './testing/run-script.ts'

/** Each line, with the key changes and the faults that there have been by its end. */
const LINES = [
  ['# nothing yet', 0, 0],
  ['SET a 1 PX 500', 1, 0],
  ['@expect OK', 1, 0],
  ['A: BLPOP q 0', 1, 0],
  ['@sleep 1s', 2, 0],
  ['SET b 1', 3, 0],
  ['@crash redis1', 3, 1],
]

test('at a line’s moment its work is done, and none of the next line’s', async () => {
  const { script, trace } = await runScript(LINES.map(([line]) => line).join('\n'))
  const stops = stopsOf(script, trace)
  const seen = LINES.map(([line], index) => [
    line,
    ...['key', 'fault'].map(
      (kind) =>
        trace.all(kind).filter(({ atUs, detail }) => !detail.flushed && atUs <= momentOf(stops, index + 1))
          .length,
    ),
  ])
  expect(seen).toEqual(LINES)
  expect(stops.map(({ atUs }) => lineAt(stops, atUs))).toEqual([2, 4, 5, 6, 7])
})

/** What redis1 holds in `k` at the end of each line that ran. */
async function heldByLine(lines, faults) {
  const { script, trace } = await runScript(lines.replaceAll('; ', '\n'), { faults })
  return stopsOf(script, trace).map(({ atUs }) => {
    const [{ isDown, newest }] = nodesAt(trace, atUs)
    return isDown ? 'down' : (newest[0]?.detail.value.head ?? 'none')
  })
}

test.each([
  ['@topology replicas 1; SET k 1; @await sync; SET k 2; SET k 3; @crash redis1', '1 1 2 3 down'],
  [
    '@topology sentinel; SET k 1; @await sync; @crash redis1; @await failover; @restart redis1; @await sync',
    '1 1 down down none 1',
  ],
  ['SET k 1; @await sync; @await sync; @crash redis1', '1 1 1 down'],
  ['SET k 1 PX 900; A: BLPOP q 5; @sleep 100ms; A: PING', '1 1 1 none'],
])('each line keeps its own moment in %s', async (lines, held) => {
  expect((await heldByLine(lines)).join(' ')).toBe(held)
})

test('a sleep that begins late ends late', async () => {
  const { script, trace } = await runScript(
    '@topology cluster\n@crash redis4\n@restart redis4\n@sleep 1s\nPING',
  )
  const [, restart, sleep, ping] = stopsOf(script, trace).map(({ atUs }) => atUs)
  expect(sleep - restart).toBeGreaterThan(1_400_000)
  expect(ping - sleep).toBeLessThan(5000)
})

test('a fault from the address is not taken for a line', async () => {
  const lag = { kind: 'lag', from: 'redis1', to: 'redis2', delayMs: 1, atMs: 0 }
  expect(await heldByLine('@topology replicas 1; SET k 1; @crash redis1', [lag])).toEqual(['1', 'down'])
})
