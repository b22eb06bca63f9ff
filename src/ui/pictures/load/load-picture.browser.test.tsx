import { useState } from 'react'
import { expect, test } from 'vitest'
import { render } from 'vitest-browser-react'
import { viewOf } from '../chart/testing/runs.ts'
import { Code } from '../../panels/code/code.tsx'
import '../../theme/theme.css'
import { LoadPicture } from './load-picture.tsx'

function Seekable({ run }) {
  const [cursorUs, setCursorUs] = useState(1_000_000)
  return (
    <>
      <LoadPicture run={run} cursorUs={cursorUs} onSeek={setCursorUs} />
      <Code run={run} cursorUs={cursorUs} />
    </>
  )
}

test('a click just past the cliff shows the cache empty and requests piling up on the database read', async () => {
  const run = await viewOf('avalanche', 'same-ttl', {
    keys: 500,
    ttlMs: 2000,
    durationMs: 4000,
    dbQueryMs: 900,
  })
  const screen = await render(<Seekable run={run} />)
  const expiry = screen.getByRole('group', { name: 'When keys expire' })
  await expect.element(expiry).toHaveTextContent('cached 500 of 500')

  const plot = expiry.element().querySelector('svg').getBoundingClientRect()
  const row = expiry.element().getBoundingClientRect()
  const x = plot.left - row.left + (plot.width * 2_500_000) / run.trace.data.endUs
  await expiry.click({ position: { x, y: row.height - 10 } })
  await expect.element(expiry).toHaveTextContent('cached 0 of 500')
  await expect
    .poll(() => [...screen.container.querySelectorAll('[aria-current]')].map((line) => line.textContent))
    .toContainEqual(expect.stringMatching(/^app × [\d,]{3,}.*db\.tryRead/))
})

test.each([
  ['breakdown', ['When keys expire', 'How requests end', 'Database load', 'Database queue']],
  ['penetration', ['Attackers’ requests', 'How honest requests end', 'Database load', 'Database queue']],
  ['connection-pool', ['How requests end', 'Pool load', 'Pool queue']],
])('%s has the charts that say something about it', async (id, titles) => {
  const screen = await render(<Seekable run={await viewOf(id, undefined, { durationMs: 1500 })} />)
  await expect
    .poll(() => [...screen.container.querySelectorAll('.load-row')].map((row) => row.ariaLabel))
    .toEqual([...titles, 'Latency (log scale)'])
})

test('a fault is a band that has its name', async () => {
  const run = await viewOf('cache-outage', 'single-node', { requestsPerSecond: 50 })
  const screen = await render(<Seekable run={run} />)
  await expect.element(screen.getByText('Crash redis1')).toBeVisible()
})
