import type { Address } from '../address/address.ts'
import { urlOf } from '../address/location.ts'

const EMBED_HEIGHT_PX = 860

export function embedSnippet(address: Address): string {
  // In an inert document the frame loads nothing, and the browser does the escaping.
  const frame = document.implementation.createHTMLDocument().createElement('iframe')
  frame.src = urlOf(address)
  frame.title = document.title
  frame.width = '100%'
  frame.height = String(EMBED_HEIGHT_PX)
  frame.loading = 'lazy'
  frame.setAttribute('style', 'border: 0')
  return frame.outerHTML
}
