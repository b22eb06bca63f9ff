import { useMemo } from 'react'
import { expect, test } from 'vitest'
import { render } from 'vitest-browser-react'
import { loadScenario } from '../../../catalogue/index.ts'
import { resolveSetup } from '../../../scenario/setup.ts'
import { formatAddress, parseAddress } from '../../address/address.ts'
import { currentAddress, show, usePage } from '../../store.ts'
import '../../theme/theme.css'
import { Header } from '../frame/header.tsx'
import { ScenarioPage } from './scenario-page.tsx'

const SLOW = { timeout: 30_000 }

function Page({ scenario }) {
  const address = usePage((state) => state.address)
  const setup = useMemo(() => resolveSetup(scenario, address), [scenario, address])
  return (
    <>
      <Header scenarioId={scenario.id} />
      <ScenarioPage setup={setup} />
    </>
  )
}

async function open(id, query = '') {
  show(parseAddress(`#/s/${id}?${query}`))
  const screen = await render(<Page scenario={await loadScenario(id)} />)
  // The recorded real run, once it has loaded, has a timeline of its own further down.
  const button = (name) => screen.getByRole('button', { name, exact: true }).first()
  await expect.element(button('Play'), SLOW).toBeVisible()
  async function share() {
    button('Share').element().click()
    const field = document.querySelector('.frame-copy textarea')
    await expect.poll(() => field.value).not.toBe('')
    return parseAddress(new URL(field.value).hash)
  }
  return { screen, button, share }
}

test('a link that is shared as a field is left has the new value, and not the old run’s moment', async () => {
  const { screen, share } = await open('lock-loss')
  const work = screen.container.querySelector('input[name=workMs]')
  await screen.getByLabelText(work.ariaLabel).fill('5000')
  work.blur()
  // A tap leaves no more time than this between the two.
  await Promise.resolve()
  expect(await share()).toMatchObject({ params: { workMs: '5000' }, t: undefined })
})

test('a link keeps the view and the zoom', async () => {
  const { screen, button, share } = await open('counter')
  await button('Events').click()
  expect(currentAddress().view).toBe('events')
  await button('Messages').click()
  await button('Zoom in').click()
  const labels = () =>
    [...document.querySelector('.timeline-axis').querySelectorAll('text')].map((tick) => tick.textContent)
  const [zoomed, link] = [labels(), await share()]
  await screen.unmount()

  const again = await open('counter', formatAddress(link).split('?')[1])
  await expect.element(again.button('Fit')).toHaveAttribute('aria-disabled', 'false')
  expect(zoomed).not.toEqual([])
  expect(labels()).toEqual(zoomed)
})

test.each([
  ['view=bloom', 'no view "bloom". Its views are: timeline, cluster, events'],
  ['zoom=9-3', 'zoom cannot be "9-3"'],
  ['zoom=9000000-9000001', 'zoom cannot be "9000000-9000001"'],
])('%s is named, and the run still shows', async (query, message) => {
  const { screen } = await open('lock-wrong-release', query)
  await expect.element(screen.getByRole('alert')).toHaveTextContent(message)
})

test.each([
  ['Reset', 'variant=redlock&crashAfterMs=10&fault=restart:redis1@50', 'redis1 is not down'],
  [/Redlock/, 'workMs=7000&fault=pause:sentinel1@50', 'sentinel1'],
])('%s is refused in place on ?%s', async (name, query, reason) => {
  const { screen, button } = await open('lock-loss', query)
  const before = currentAddress()
  await button(name).first().click()
  await expect
    .element(screen.getByRole('alert'))
    .toHaveTextContent(new RegExp(`Nothing was changed.*${reason}`))
  expect(currentAddress()).toEqual(before)
})

test('faults that come with an address, as a search’s do, can be undone and redone', async () => {
  const { button } = await open('lock-wrong-release', 'fault=pause:A@5')
  const found = ['pause:A@5', 'resume:A@9']
  show({ ...currentAddress(), faults: found })
  await button('Undo').click()
  expect(currentAddress().faults).toEqual(['pause:A@5'])
  await button('Redo').click()
  expect(currentAddress().faults).toEqual(found)
})
