import { splitByTerms, type FoundTerm, type TermId } from '../../../course/glossary/find-terms.ts'
import type { Language } from '../../../scenario/text/phrase.ts'
import { COMMON_TERMS } from '../../text/prose.tsx'
import { PICTURES } from '../../text/term.tsx'

/** A term where it stands on the page: a `Term`, or some words of a picture's label. */
export interface Mention {
  readonly id: TermId
  readonly place: HTMLElement | Range
}

/** Labels whose words would mean too many things in a sentence. */
const LABELS: readonly (readonly [RegExp, TermId])[] = [
  [/^(offset|偏移量)(?= \d)/, 'offset'],
  [/takes over|接管槽/, 'promotion'],
  [/^主从切换$/, 'switch-master'],
  [/\bsuspected/, 'pfail'],
  [/cut off|被隔离/, 'partition'],
  [/buffer full|缓冲区超限/, 'output-buffer'],
]
/** Keys and values are the user's words, so in code only Redis's own capitals are terms. */
const CODE = 'code, .is-code'
const REACH_PX = { mouse: 2, finger: 8 }

export function markedMention(target: EventTarget | null): Mention | undefined {
  const place = target instanceof Element && target.closest<HTMLElement>('.term')
  return place ? { id: place.dataset.term as TermId, place } : undefined
}

function mentionsIn(label: Text, language: Language): Mention[] {
  const mention = ({ id, text }: FoundTerm, at: number): Mention => {
    const place = new Range()
    place.setStart(label, at)
    place.setEnd(label, at + text.length)
    return { id, place }
  }
  const isCode = label.parentElement!.closest(CODE) !== null
  const mentions = (isCode ? [] : LABELS).flatMap(([pattern, id]) => {
    const found = pattern.exec(label.data)
    return found ? mention({ id, text: found[0] }, found.index) : []
  })
  let at = 0
  for (const part of splitByTerms(label.data, language)) {
    if (typeof part !== 'string' && (!isCode || /^[A-Z]+$/.test(part.text))) mentions.push(mention(part, at))
    at += (typeof part === 'string' ? part : part.text).length
  }
  return mentions
}

/** The term under a pointer. A picture's labels let pointer events through to its marks, so they are found by where they lie. */
export function mentionAt(event: PointerEvent, language: Language): Mention | undefined {
  const { target, clientX: x, clientY: y, pointerType } = event
  const marked = markedMention(target)
  if (marked || !(target instanceof Element)) return marked
  const picture = target.closest(PICTURES)
  if (!picture) return undefined

  const reachPx = pointerType === 'touch' ? REACH_PX.finger : REACH_PX.mouse
  const isUnder = (place: Element | Range): boolean =>
    [...place.getClientRects()].some(
      ({ left, right, top, bottom }) => Math.max(left - x, x - right, top - y, y - bottom) <= reachPx,
    )
  // A mark's own tip says more than the meaning of an everyday word on it.
  const skipped = target.closest('[data-tip]') ? [...COMMON_TERMS, 'ttl'] : []
  const walker = document.createTreeWalker(picture, NodeFilter.SHOW_TEXT)
  while (walker.nextNode()) {
    const label = walker.currentNode as Text
    const parent = label.parentElement!
    if (!isUnder(parent) || parent.closest('.visually-hidden, [role=tooltip]')) continue
    const { visibility, opacity } = getComputedStyle(parent)
    if (visibility !== 'visible' || opacity === '0') continue
    const found = mentionsIn(label, language).find(({ id, place }) => !skipped.includes(id) && isUnder(place))
    if (found) return found
  }
  return undefined
}
