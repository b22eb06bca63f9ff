import { groups } from 'd3-array'
import type { ReactNode } from 'react'
import { about, laneTopic } from '../../../course/topics.ts'
import { itemsOf, scriptReplies, type ScriptReply } from '../../../scenario/script/replies.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { laneColour } from '../../theme/lane-colour.ts'
import type { PanelProps } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** Pub/Sub has no keys to draw. This shows each subscription instead, with the messages that it has brought. */
export function Subscriptions({ run: { trace }, cursorUs }: PanelProps): ReactNode {
  const text = useText({ en, zh })
  const replies = scriptReplies(trace)
  const made = replies.filter((each) => each.atUs <= cursorUs && /^1\) "p?subscribe"/.test(each.text))
  // A message may land just after its PUBLISH is answered, and still belongs to that step.
  const answered = new Set(
    replies.filter((each) => !each.isPush && each.atUs <= cursorUs).map(({ line }) => line),
  )
  const broughtBy = ({ client, text: printed }: ScriptReply): ScriptReply[] => {
    const [kind, name] = itemsOf(printed)
    const opening = `1) "${kind!.replace('subscribe', 'message')}"\n2) "${name}"\n`
    return replies.filter(
      (each) => each.client === client && answered.has(each.causeLine) && each.text.startsWith(opening),
    )
  }
  return groups(made, ({ client }) => client).map(([client, own]) => (
    <dl key={client} className="recipe-subscriber" aria-label={fill(text.subscriptions, { client })}>
      {own.map((subscription) => (
        <div key={subscription.id} style={{ borderColor: laneColour(trace, client) }}>
          <dt {...about(laneTopic(client))}>
            <b style={{ color: laneColour(trace, client) }}>{client}</b> {itemsOf(subscription.text)[1]}
          </dt>
          {broughtBy(subscription).map(({ id, text: printed }) => (
            <dd key={id}>
              <small>{itemsOf(printed).at(-2)}</small> {itemsOf(printed).at(-1)}
            </dd>
          ))}
        </div>
      ))}
    </dl>
  ))
}
