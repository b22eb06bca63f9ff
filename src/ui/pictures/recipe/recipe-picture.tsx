import './recipe.css'
import { scaleLinear } from 'd3-scale'
import type { ReactNode } from 'react'
import { about, partTopic } from '../../../course/topics.ts'
import { scriptOf } from '../../../scenario/setup.ts'
import { packScript } from '../../../source/links.ts'
import { formatAddress, isEmbed, PLAYGROUND } from '../../address/address.ts'
import { Keyspace } from '../../pages/playground/keyspace.tsx'
import { keyChangesUs, KeysAt } from '../../panels/keys/keys.tsx'
import type { Framing, Pacing, PictureProps, RunView } from '../../run-view.ts'
import { usePage } from '../../store.ts'
import { useText } from '../../text/language.ts'
import { useLoaded } from '../../parts/use-loaded.ts'
import { hasPart, momentsIn } from '../chart/framed.ts'
import { Steady } from '../chart/steady.tsx'
import type { PictureKit } from '../index.ts'
import { Listing } from './listing.tsx'
import { isAboutMessages, rowsOf, sentUsAt } from './rows.ts'
import { Subscriptions } from './subscriptions.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

function EditLink({ source }: { source: string }): ReactNode {
  const text = useText({ en, zh })
  const address = usePage((state) => state.address)
  const script = useLoaded(packScript, source)
  const href =
    script && formatAddress({ ...PLAYGROUND, params: { script }, lang: address.lang, theme: address.theme })
  return (
    <a className="button" href={href} target={isEmbed(address) ? '_blank' : undefined}>
      {text.edit}
    </a>
  )
}

function linesUs(run: RunView, framing?: Framing): number[] {
  return rowsOf(run, framing).map(({ atUs }) => atUs)
}

function dataChangesUs(run: RunView): number[] {
  return [...keyChangesUs(run), ...(isAboutMessages(run) ? linesUs(run) : [])]
}

function Held(props: PictureProps): ReactNode {
  const { run, cursorUs } = props
  const hasMessages = isAboutMessages(run)
  return (
    <div className="recipe-held" {...about(partTopic('data'))}>
      {(!hasMessages || run.trace.ids('key').length > 0) && (
        <KeysAt {...props} markedFromUs={sentUsAt(run, cursorUs)} isLarge />
      )}
      {hasMessages && <Subscriptions run={run} cursorUs={cursorUs} />}
    </div>
  )
}

/** Room for what is to come is kept below each part. Inside it, a gap would tell which reply or key is going to be large. */
function RecipeFigure(props: PictureProps): ReactNode {
  return (
    <div className="recipe" data-framed>
      {hasPart(props.framing, 'listing') && (
        <Steady {...props} changesUsOf={linesUs}>
          {(atUs) => (
            <div {...about(partTopic('listing'))}>
              <Listing {...props} cursorUs={atUs} />
            </div>
          )}
        </Steady>
      )}
      {hasPart(props.framing, 'data') && (
        <Steady {...props} changesUsOf={dataChangesUs}>
          {(atUs) => <Held {...props} cursorUs={atUs} />}
        </Steady>
      )}
    </div>
  )
}

function RecipePicture(props: PictureProps): ReactNode {
  const text = useText({ en, zh })
  if (props.framing) return <RecipeFigure {...props} />
  const hasKeys = !isAboutMessages(props.run)
  return (
    <div className="recipe">
      <section>
        <header>
          <h2 className="card-heading">{text.script}</h2>
          <EditLink source={scriptOf(props.run.setup)!} />
        </header>
        <Listing {...props} />
      </section>
      <section className="recipe-data">
        <header>
          <h2 className="card-heading">{hasKeys ? text.data : text.received}</h2>
        </header>
        {hasKeys ? (
          <Keyspace {...props} markedFromUs={sentUsAt(props.run, props.cursorUs)} />
        ) : (
          <Subscriptions {...props} />
        )}
      </section>
    </div>
  )
}

const PLAY_MS_PER_LINE = 1400

/** A step is a line, and each has the same stretch of the scrubber. */
function recipePacing(run: RunView, framing?: Framing): Pacing {
  const stopsUs = momentsIn(framing ?? { fromUs: 0, toUs: run.trace.data.endUs }, linesUs(run, framing))
  if (stopsUs.length === 1)
    return { stopsUs, shareAt: () => 1, usAt: () => stopsUs[0]!, playMs: PLAY_MS_PER_LINE }
  const shares = stopsUs.map((_, index) => index / (stopsUs.length - 1))
  const scale = scaleLinear(stopsUs, shares).clamp(true)
  return {
    stopsUs,
    shareAt: (atUs) => scale(atUs),
    usAt: (share) => Math.round(scale.invert(share)),
    playMs: (stopsUs.length - 1) * PLAY_MS_PER_LINE,
  }
}

export const KIT: PictureKit = { Picture: RecipePicture, pacingOf: recipePacing }
