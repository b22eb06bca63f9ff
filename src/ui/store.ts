import { createContext, useContext } from 'react'
import { createStore, useStore, type StoreApi } from 'zustand'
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

/** A choice of run, and a cursor in it. The address bar follows one such store, and each figure of a lesson has its own. */
export interface PageStore extends StoreApi<PageState> {
  readonly show: (address: Address) => void
  /** Asks for another run. The cursor's moment and the zoom belonged to the old one, so they are dropped. */
  readonly choose: (changes: RunChanges) => void
  /** Asks for another run of a scenario, with the cursor at `t`. If there is no such run, it says why and changes nothing. */
  readonly tryChoice: (scenario: Scenario, changes: RunChanges, t?: string) => InputError | undefined
  readonly moveCursor: (atUs: number, isPlaying: boolean) => void
  readonly seek: (atUs: number) => void
}

function opening({ t, zoom, ...address }: Address): Omit<PageState, 'speed'> {
  return { address, t, zoom, hasMoved: false, isPlaying: false }
}

export function createPageStore(first: Address): PageStore {
  const store = createStore<PageState>(() => ({ ...opening(first), speed: 1 }))
  const show = (address: Address): void => store.setState(opening(address))
  const moveCursor = (atUs: number, isPlaying: boolean): void =>
    store.setState({ t: String(Math.round(atUs) / 1000), hasMoved: true, isPlaying })
  return {
    ...store,
    show,
    choose: (changes) => show({ ...store.getState().address, ...changes }),
    tryChoice(scenario, changes, t) {
      const address = { ...store.getState().address, ...changes, t }
      const setup = attempt(() => resolveSetup(scenario, address))
      if (setup instanceof InputError) return setup
      show(address)
      return undefined
    },
    moveCursor,
    seek: (atUs) => moveCursor(atUs, false),
  }
}

/** The one that the address bar follows. A panel that may stand in a figure takes `usePageStore()` instead. */
export const mainStore = createPageStore(HOME)
export const { show, choose, tryChoice, seek } = mainStore

export const PageStoreContext = createContext(mainStore)

export function usePageStore(): PageStore {
  return useContext(PageStoreContext)
}

export function usePage<Slice>(selector: (state: PageState) => Slice): Slice {
  return useStore(usePageStore(), selector)
}

export function addressIn({ address, t, zoom }: PageState): Address {
  return { ...address, t, zoom }
}

export function currentAddress(): Address {
  return addressIn(mainStore.getState())
}

export function setLanguage(lang: string): void {
  mainStore.setState(({ address }) => ({ address: { ...address, lang } }))
}

export function setView(view: Address['view']): void {
  mainStore.setState(({ address }) => ({ address: { ...address, view }, zoom: undefined }))
}

export function setZoom(zoom: Address['zoom']): void {
  mainStore.setState({ zoom })
}
