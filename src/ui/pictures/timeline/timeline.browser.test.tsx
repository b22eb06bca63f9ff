import { expect, test, vi } from 'vitest'
import { page } from 'vitest/browser'
import { render } from 'vitest-browser-react'
import { LanguageContext } from '../../text/language.ts'
import '../../theme/theme.css'
import { runOf } from './testing/runs.ts'
import { Timeline } from './timeline.tsx'

async function show({ language = 'en', widthPx = 940, onSeek = () => {}, framing } = {}) {
  const run = await runOf('lock-loss', {}, language)
  const at = (cursorUs) => (
    <LanguageContext value={language}>
      <div style={{ width: widthPx }}>
        <Timeline run={run} cursorUs={cursorUs} onSeek={onSeek} framing={framing} />
      </div>
    </LanguageContext>
  )
  const screen = await render(at(0))
  await expect.element(screen.getByRole('img')).toBeVisible()
  const all = (selector) => [...screen.container.querySelectorAll(selector)]
  return { run, screen, all, moveTo: (cursorUs) => screen.rerender(at(cursorUs)) }
}

test('the cursor changes the states of the lanes, and leaves the picture alone', async () => {
  const { run, screen, moveTo } = await show()
  const heading = screen.getByRole('listitem').filter({ hasText: 'redis1' })
  await expect.element(heading).toHaveTextContent('master')
  const measured = vi.spyOn(CanvasRenderingContext2D.prototype, 'measureText')
  await moveTo(run.trace.data.endUs)
  await expect.element(heading).toHaveTextContent('down')
  expect(measured.mock.calls.flat()).not.toContain('holds the lock')
  measured.mockRestore()
})

test('what is to come is dimmed, until the run has gone wrong', async () => {
  const { run, all, moveTo } = await show()
  const [{ atUs }] = run.judgement.violations
  await moveTo(atUs - 1)
  expect(all('.timeline-future')).toHaveLength(1)
  await moveTo(atUs)
  expect(all('.timeline-future')).toHaveLength(0)
})

test('a click on the axis seeks to the time under it', async () => {
  const onSeek = vi.fn<(cursorUs: number) => void>()
  const { run, all } = await show({ onSeek, widthPx: 400 })
  const [crash] = all('.is-crash circle').map((mark) => mark.getBoundingClientRect())
  const [axis] = all('.timeline-axis')
  const x = crash.left + crash.width / 2 - axis.getBoundingClientRect().left
  await page.elementLocator(axis).click({ position: { x: Math.ceil(x) + 1, y: 10 } })
  const [sdown] = run.trace.logs('+sdown')
  expect(onSeek.mock.lastCall[0]).toBeGreaterThan(100_000)
  expect(onSeek.mock.lastCall[0]).toBeLessThan(sdown.atUs)
})

test('zoomed in, the view follows the cursor; Fit shows the whole run again', async () => {
  const { run, screen, all, moveTo } = await show({ widthPx: 400 })
  await screen.getByRole('button', { name: 'Zoom in' }).click()
  expect(all('.is-violation')).toHaveLength(0)
  await moveTo(run.judgement.violations[0].atUs)
  expect([all('.is-violation').length, all('.is-crash').length]).toEqual([1, 0])
  await screen.getByRole('button', { name: 'Fit' }).click()
  expect([all('.is-violation').length, all('.is-crash').length]).toEqual([1, 1])
})

test('heartbeats and single Sentinels show when asked for', async () => {
  const { screen, all } = await show({ widthPx: 400 })
  expect(all('[data-tip$="PONG"][data-tip*="sentinel"]')).toHaveLength(0)
  await screen.getByRole('checkbox').click()
  expect(all('[data-tip$="PONG"][data-tip*="sentinel"]').length).toBeGreaterThan(10)
  await screen.getByRole('button', { name: 'Sentinels' }).click()
  await expect.element(screen.getByRole('listitem').filter({ hasText: 'sentinel3' })).toBeVisible()
})

test.each([
  ['en', 940],
  ['zh', 320],
])(
  'in %s at %i px, the text as the browser sets it stays apart and in the picture',
  async (language, widthPx) => {
    const { all } = await show({ language, widthPx })
    const boxes = all('.timeline-label').map((label) => {
      const left = label.x.baseVal[0].value
      return { left, right: left + label.getComputedTextLength(), y: label.y.baseVal[0].value }
    })
    const collides = (one, other) =>
      one !== other && one.left < other.right && other.left < one.right && Math.abs(one.y - other.y) < 12
    expect(boxes.length).toBeGreaterThan(6)
    expect(boxes.filter((one) => boxes.some((other) => collides(one, other)))).toEqual([])
    expect(Math.max(...boxes.map(({ right }) => right))).toBeLessThanOrEqual(
      all('.timeline-figure')[0].clientWidth,
    )
  },
)

test('a figure has no tools, keeps its height and its verdict, and seeks on a click', async () => {
  const onSeek = vi.fn<(cursorUs: number) => void>()
  const framing = { lanes: ['A', 'redis1', 'sentinels'], fromUs: 0, toUs: 2_000_000, hidesFuture: true }
  const { screen, all, moveTo } = await show({ framing, onSeek, widthPx: 340 })
  const { height } = screen.container.getBoundingClientRect()
  expect(all('button, input, .timeline-arrow, .timeline-glyph')).toEqual([])
  await expect.element(screen.getByRole('img')).toHaveAttribute('aria-label', 'Timeline')
  await moveTo(framing.toUs)
  expect(screen.container.getBoundingClientRect().height).toBe(height)
  expect(all('[data-about~="lane:sentinels"]').map(({ localName }) => localName)).toEqual(['li', 'path'])
  expect(all('text[data-about~="message:A:SET"]')[0].textContent).toMatch(/^SET lock A.* → OK$/)
  await screen.getByRole('img').click({ position: { x: 262, y: 5 } })
  expect(onSeek).toHaveBeenLastCalledWith(framing.toUs)
})
