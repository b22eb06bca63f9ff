import { Profiler } from 'react'
import { beforeEach, expect, test, vi } from 'vitest'
import { render } from 'vitest-browser-react'
import { userEvent } from 'vitest/browser'
import { HOME } from '../../address/address.ts'
import { Story } from '../../pages/scenario/story.tsx'
import { mainStore, seek, show } from '../../store.ts'
import { Transport } from './transport.tsx'

const END_US = 10_000
const run = {
  trace: { data: { endUs: END_US } },
  judgement: {
    violations: [{ atUs: 6000 }],
    story: [1500, 6000, 8000].map((atUs) => ({ atUs, key: 'beat' })),
  },
  narrator: { say: ({ key }) => key },
}
const pacing = {
  stopsUs: [0, 1500, 4001, 6000, 8000, END_US],
  shareAt: (atUs) => atUs / END_US,
  usAt: (share) => share * END_US,
  playMs: 200,
}

async function press(keys) {
  await userEvent.keyboard(keys)
  return mainStore.getState().t
}

beforeEach(() => show(HOME))

test('keys move from the violation by stops and by beats, and halt at the ends', async () => {
  await render(<Transport run={run} pacing={pacing} />)
  expect(await press('{ArrowLeft}')).toBe('4.001')
  expect(await press('[[')).toBe('1.5')
  expect(await press('{ArrowLeft}{ArrowLeft}')).toBe('0')
  expect(await press(']]')).toBe('6')
  expect(await press('{ArrowRight}{ArrowRight}{ArrowRight}')).toBe('10')
})

test('keys typed into a field stay there', async () => {
  const screen = await render(
    <>
      <input aria-label="field" />
      <Transport run={run} pacing={pacing} />
    </>,
  )
  await screen.getByLabelText('field').click()
  expect(await press('k ]{ArrowLeft}')).toBeUndefined()
  await expect.element(screen.getByLabelText('field')).toHaveValue('k ]')
})

test('Space on a slider plays, and the arrows stay the slider’s', async () => {
  const screen = await render(
    <>
      <input type="range" aria-label="field" />
      <Transport run={run} pacing={{ ...pacing, playMs: 1e9 }} />
    </>,
  )
  await screen.getByLabelText('field').click()
  expect(await press('{ArrowLeft}')).toBeUndefined()
  await press(' ')
  expect(mainStore.getState().isPlaying).toBe(true)
})

test.each([
  ['the opening moment', undefined, '0'],
  ['a link to the opening moment', '6', '0'],
  ['the end', '10', '0'],
  ['the middle', '3', '3'],
])('Play from %s runs to the end and pauses', async (_, t, first) => {
  show({ ...HOME, t })
  const screen = await render(<Transport run={run} pacing={pacing} />)
  const seen = []
  const unsubscribe = mainStore.subscribe((state) => seen.push(state.t))
  await screen.getByRole('button', { name: 'Play' }).click()
  await expect
    .poll(() => mainStore.getState(), { timeout: 10_000 })
    .toMatchObject({ t: '10', isPlaying: false })
  unsubscribe()
  expect(seen[0]).toBe(first)
})

test('Play goes on from the opening moment if the reader came there by a step', async () => {
  show({ ...HOME, t: '5' })
  await render(<Transport run={run} pacing={{ ...pacing, playMs: 1e9 }} />)
  expect(await press('{ArrowRight}k')).toBe('6')
})

test('the story is drawn again only when the cursor passes a beat', async () => {
  const onRender = vi.fn<() => void>()
  const screen = await render(
    <Profiler id="story" onRender={onRender}>
      <Story run={run} />
    </Profiler>,
  )
  for (const atUs of [6100, 7000, 7999, 8000]) {
    seek(atUs)
    await new Promise(requestAnimationFrame)
  }
  await expect.element(screen.getByRole('button').last()).toHaveAttribute('aria-current', 'step')
  expect(onRender).toHaveBeenCalledTimes(2)
})

test('Space plays after a button was clicked, but presses a button that Tab led to', async () => {
  const screen = await render(<Transport run={run} pacing={{ ...pacing, playMs: 1e9 }} />)
  await screen.getByRole('button', { name: 'Back' }).click()
  await press(' ')
  expect(mainStore.getState().isPlaying).toBe(true)
  expect(await press('{Tab}{Tab} ')).toBe('6')
  expect(mainStore.getState().isPlaying).toBe(false)
})
