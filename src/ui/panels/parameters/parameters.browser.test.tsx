import { expect, test } from 'vitest'
import { render } from 'vitest-browser-react'
import { page, userEvent } from 'vitest/browser'
import { loadScenario } from '../../../catalogue/index.ts'
import { resolveSetup } from '../../../scenario/setup.ts'
import { parseAddress } from '../../address/address.ts'
import { mainStore, show, usePage } from '../../store.ts'
import { Parameters } from './parameters.tsx'

function Form({ scenario }) {
  return (
    <Parameters
      setup={resolveSetup(
        scenario,
        usePage((state) => state.address),
      )}
    />
  )
}

async function open(id, query = '') {
  show(parseAddress(`#/s/${id}?${query}`))
  return render(<Form scenario={await loadScenario(id)} />)
}

async function enter(field, value) {
  await field.fill(value)
  await userEvent.keyboard('{Enter}')
}

const overrides = () => mainStore.getState().address.params

test('a refused value stays in its field with the reason, and changes nothing', async () => {
  const screen = await open('lock-loss')
  const lease = screen.getByLabelText('Lease: exact value')
  await enter(lease, '70000')
  await expect.element(screen.getByRole('alert')).toHaveTextContent(/“Lease” cannot.*70000.*1 to 60000/)
  await expect.element(lease).toHaveValue('70000')
  expect(overrides()).toEqual({})

  await enter(lease, '1234')
  await expect.element(screen.getByRole('alert')).not.toBeInTheDocument()
  expect(overrides()).toEqual({ leaseMs: '1234' })
})

test('a share is typed as a percentage, and the address gets plain numbers', async () => {
  const screen = await open('bloom-false-positive')
  const rate = page.elementLocator(screen.container.querySelector('[name=targetRate]'))
  await expect.element(rate).toHaveValue('2')
  await enter(rate, '7')
  expect(overrides()).toEqual({ targetRate: '0.07' })
  await expect.element(rate).toHaveValue('7')
  await enter(rate, '1%')
  await enter(page.elementLocator(screen.container.querySelector('[name=bits]')), '10,000')
  expect(overrides()).toEqual({ targetRate: '0.01', bits: '10000' })
})

test('values that are too much only together are refused too', async () => {
  const screen = await open('avalanche', 'requestsPerSecond=100000')
  await enter(screen.getByLabelText('Duration: exact value'), '600000')
  await expect.element(screen.getByRole('alert')).toHaveTextContent('60,000,000 requests')
  expect(overrides()).toEqual({ requestsPerSecond: '100000' })
})

test('an override beats the variant’s default, and Reset brings that back', async () => {
  const screen = await open('bloom-false-positive', 'variant=overfilled&items=7')
  const items = screen.getByLabelText('Items (n): exact value')
  await expect.element(items).toHaveValue('7')
  await screen.getByRole('button', { name: 'Reset' }).click()
  const { variants } = await loadScenario('bloom-false-positive')
  await expect.element(items).toHaveValue(String(variants.overfilled.defaults.items))
})

test('a parameter that the variant ignores is hidden', async () => {
  const screen = await open('lock-loss', 'variant=redlock')
  await expect.element(screen.getByRole('slider', { name: 'Lease' })).toBeVisible()
  await expect.element(screen.getByRole('slider', { name: 'Replication lag' })).not.toBeInTheDocument()
})
