import { addressIn, currentAddress, mainStore, show } from '../store.ts'
import { formatAddress, isEmbed, parseAddress, type Address } from './address.ts'
import { placeOf } from './return-focus.ts'

// Safari refuses more than 100 history writes in 30 s.
const QUIET_MS = 350

function documentIn({ program, starter, params }: Address): string | undefined {
  return program ?? starter ?? params.script
}

/** Keeps the store and the address bar in step, both ways. */
export function followLocation(): void {
  let knownHash = ''
  let isReading = false
  let timer: number | undefined

  function read(): void {
    clearTimeout(timer)
    timer = undefined
    knownHash = location.hash
    isReading = true
    show(parseAddress(knownHash))
    isReading = false
  }

  function write(method: 'pushState' | 'replaceState', address: Address, state: unknown = null): void {
    clearTimeout(timer)
    timer = undefined
    // The reader has gone elsewhere, and `hashchange` is on its way.
    if (location.hash !== knownHash) return
    history[method](state, '', urlOf(address))
    knownHash = location.hash
  }

  read()
  addEventListener('hashchange', read)

  // Back should return to the very moment and place at which a link was followed.
  addEventListener('click', ({ target }) => {
    const link = (target as Element).closest('a')
    if (link?.hash && link.target === '') write('replaceState', currentAddress(), placeOf(link))
  })

  mainStore.subscribe(({ address, t, zoom }, before) => {
    if (isReading || (address === before.address && t === before.t && zoom === before.zoom)) return
    // Another variant is worth a step of history, except in an embed, whose history is its host's.
    if (address.variant !== before.address.variant && !isEmbed(address)) {
      if (timer !== undefined) write('replaceState', addressIn(before))
      write('pushState', currentAddress())
    } else if (documentIn(before.address) !== undefined && documentIn(address) === undefined) {
      // The text has been edited, and a reload must not bring the old one back.
      write('replaceState', currentAddress())
    } else {
      clearTimeout(timer)
      timer = window.setTimeout(() => write('replaceState', currentAddress()), QUIET_MS)
    }
  })
}

export function urlOf(address: Address): string {
  return new URL(formatAddress(address), location.href).href
}
