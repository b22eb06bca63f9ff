import type { ReactNode } from 'react'
import { arrayFromBytes, textFromBytes, type Bytes } from '../../resp/bytes.ts'
import { fill } from '../../scenario/text/phrase.ts'
import type { ValuePreview } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'
import { laneColour } from '../lane-colour.ts'
import { useText } from '../text/language.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const SHOWN_BYTES = 3
// Control characters, and what a decoder puts for bytes that are not UTF-8.
const NOT_TEXT = /[^\P{Cc}\t\n\r]|\uFFFD/u

interface ValueProps<Value extends ValuePreview = ValuePreview> {
  readonly trace: Trace
  readonly value: Value
}

/** The client that a value names, as in `A` or `A:1f3c`. */
export function ownerOf(trace: Trace, value: string): string | undefined {
  const [prefix] = value.split(':')
  return trace.data.lanes.find(({ kind, name }) => kind === 'client' && name === prefix)?.name
}

/** Text that names a client takes that client's hue. */
export function Name({ trace, name }: { readonly trace: Trace; readonly name: string }): ReactNode {
  const owner = ownerOf(trace, name)
  return owner === undefined ? name : <b style={{ color: laneColour(trace, owner) }}>{name}</b>
}

function bitsOf(bytes: Bytes): string {
  return Array.from(arrayFromBytes(bytes), (byte) => byte.toString(2).padStart(8, '0')).join(' ')
}

function StringValue({ trace, value: { head, size } }: ValueProps): ReactNode {
  const text = useText({ en, zh })
  const isCut = size > head.length
  // The cut may fall inside a character.
  const decoded = isCut ? textFromBytes(head).replace(/\uFFFD$/, '') : textFromBytes(head)
  const isBinary = NOT_TEXT.test(decoded)
  return (
    <>
      <code className="keys-value">
        {isBinary ? bitsOf(head.slice(0, SHOWN_BYTES)) : <Name trace={trace} name={decoded || '""'} />}
        {(isBinary ? size > SHOWN_BYTES : isCut) && '…'}
      </code>
      {(isBinary || isCut) && <span className="keys-aside">{fill(text.bytes, { size })}</span>}
    </>
  )
}

const VIEWS: { readonly [Value in ValuePreview as Value['type']]: (props: ValueProps<Value>) => ReactNode } =
  {
    string: StringValue,
  }

export function Value(props: ValueProps): ReactNode {
  const View = VIEWS[props.value.type]
  return <View {...props} />
}
