import { stringify } from 'yaml'

const MOST_MESSAGES = 80

/** What an author needs to know of a run to write about it. */
function factsOf({ setup, trace, judgement, readings }) {
  const isSparse = trace.length < 5000
  const told = (message) =>
    `${message.sentMs}..${message.answeredMs ?? message.arrivedMs} ${message.from}→${message.to} ${message.text} → ${message.reply}`
  const messages = isSparse ? readings.messages().filter(({ kind }) => kind !== 'heartbeat') : []
  return {
    ending: `${judgement.verdict} ${JSON.stringify(readings.violation) ?? ''} at ${readings.endMs} ms`,
    lanes: trace.data.lanes.map(({ name }) => name).join(' '),
    values: JSON.stringify({ ...setup.params, ...judgement.metrics }),
    beats: judgement.story.map(({ atUs, key, values }) => `${atUs / 1000} ${key} ${JSON.stringify(values)}`),
    logs: isSparse
      ? readings.events('log').map(({ atMs, lane, name, about }) => `${atMs} ${lane} ${name} ${about}`)
      : [],
    messages: messages
      .filter(
        ({ text, reply }, index) => text !== messages[index - 1]?.text || reply !== messages[index - 1].reply,
      )
      .slice(0, MOST_MESSAGES)
      .map(told),
  }
}

export function runsSheet(runs) {
  return stringify(Object.fromEntries([...runs].map(([id, run]) => [id, factsOf(run)])), { lineWidth: 0 })
}

function toldBy(block) {
  if (block.markdown) return block.markdown
  if (block.rows) return block.rows.map(({ name, says }) => `${name}: ${says}`).join('\n')
  const { steps = [], prediction, task, goals = [], hint, why, caption } = block
  const lines = [
    ...steps.flatMap(({ atUs, say }, index) => [
      `${atUs / 1000} ms: ${say}`,
      ...(index === prediction?.step
        ? [prediction.ask, ...prediction.options.map((option) => `- ${option.say}`), prediction.why]
        : []),
    ]),
    ...[task, ...goals.map((goal) => `- ${goal.say}`), hint, why].filter(Boolean),
  ]
  return [`[${block.id}]`, ...lines, caption].join('\n    ')
}

/** The lesson as it reads, with its numbers filled in. */
export function textSheet(sections) {
  return sections.flatMap(({ heading = '', blocks }) => [`## ${heading}`, ...blocks.map(toldBy)]).join('\n\n')
}
