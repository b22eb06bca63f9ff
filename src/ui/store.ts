import { create } from 'zustand'
import { InputError } from '../scenario/input-error.ts'
import type { Scenario } from '../scenario/scenario.ts'
import { resolveSetup } from '../scenario/setup.ts'
import { HOME, type Address } from './address/address.ts'
import { attempt } from './parts/attempt.ts'

interface PageState {
  /** What is open. Its `t` and `zoom` are kept apart, so that as they move only what reads them is redrawn. */
  readonly address: Omit<Address, 't' | 'zoom'>
  readonly t: Address['t']
  readonly zoom: Address['zoom']
  /** Whether the cursor has been moved since the address put it somewhere. */
  readonly hasMoved: boolean
  readonly isPlaying: boolean
  readonly speed: number
}

export type RunChanges = Partial<Pick<Address, 'variant' | 'seed' | 'params' | 'faults' | 'settings'>>

export const usePage = create<PageState>(() => ({
  address: HOME,
  t: undefined,
  zoom: undefined,
  hasMoved: false,
  isPlaying: false,
  speed: 1,
}))

export function addressIn({ address, t, zoom }: PageState): Address {
  return { ...address, t, zoom }
}

export function currentAddress(): Address {
  return addressIn(usePage.getState())
}

export function show({ t, zoom, ...address }: Address): void {
  usePage.setState({ address, t, zoom, hasMoved: false, isPlaying: false })
}

/** Asks for another run. The cursor's moment and the zoom belonged to the old one, so they are dropped. */
export function choose(changes: RunChanges): void {
  show({ ...usePage.getState().address, ...changes })
}

/** Asks for another run of a scenario, with the cursor at `t`. If there is no such run, it says why and changes nothing. */
export function tryChoice(scenario: Scenario, changes: RunChanges, t?: string): InputError | undefined {
  const address = { ...usePage.getState().address, ...changes, t }
  const setup = attempt(() => resolveSetup(scenario, address))
  if (setup instanceof InputError) return setup
  show(address)
  return undefined
}

export function setLanguage(lang: string): void {
  usePage.setState(({ address }) => ({ address: { ...address, lang } }))
}

export function setView(view: Address['view']): void {
  usePage.setState(({ address }) => ({ address: { ...address, view }, zoom: undefined }))
}

export function setZoom(zoom: Address['zoom']): void {
  usePage.setState({ zoom })
}

export function moveCursor(atUs: number, isPlaying: boolean): void {
  usePage.setState({ t: String(Math.round(atUs) / 1000), hasMoved: true, isPlaying })
}

export function seek(atUs: number): void {
  moveCursor(atUs, false)
}
