import { MB, MODEL_LIMITS } from '../../resp/limits.ts'
import type { EventId } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'
import { needs, type Violation } from '../checkers/ruling.ts'
import type { Plan } from '../plan.ts'
import { withSetting } from '../server-settings.ts'
import type { Annotation, Beat, Scenario } from '../scenario.ts'
import { literal } from '../text/literal.ts'
import { ScriptDirector } from './director/director.ts'
import { LIMITS } from './limits.ts'
import { AWAITED, EXPECT, HALT, REPLY, SAID, scriptFacts, SENT } from './replies.ts'
import type { Script } from './script.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

// The timeline never folds away what is told, so a very long script is told only in part.
const MOST_TOLD = 500
const MARK_LENGTH = 40
const LIMIT_VALUES = {
  days: LIMITS.simulatedMs / 86_400_000,
  silenceMs: LIMITS.silenceMs,
  awaitMs: LIMITS.awaitMs,
  replies: LIMITS.replies,
  mebibytes: LIMITS.replyBytes / MB,
  dataMegabytes: MODEL_LIMITS.dataBytes / MB,
  stringMegabytes: MODEL_LIMITS.stringBytes / MB,
  replyMegabytes: MODEL_LIMITS.replyBytes / MB,
  replyElements: MODEL_LIMITS.replyElements,
  luaSteps: MODEL_LIMITS.luaSteps,
  luaMegabytes: MODEL_LIMITS.luaBytes / MB,
}

function planOf(script: Script): Plan {
  const { topology } = script
  const configOf = (node: string): Record<string, string> =>
    script.config.filter(({ nodes }) => nodes.includes(node)).reduce(withSetting, {})
  return {
    topology: {
      ...topology,
      nodes: topology.nodes.map((node) => ({ ...node, config: configOf(node.name) })),
    },
    clients: {},
    director: (controls) => new ScriptDirector(script, controls),
    directedClients: script.clients,
    directedFaults: script.steps.flatMap((step) => (step.kind === 'fault' ? [step.fault] : [])),
    script,
    confinement: script,
    // Its clients connect one after another.
    connectsAheadUs: 500_000,
    seesReplicationProof: true,
    mostSteps: LIMITS.steps,
    // Sleeps and blocked commands are each held to the limit, so the director always ends the run before this.
    limitMs: 3 * LIMITS.simulatedMs,
  }
}

/** The message of each command, by its line: the next to leave its client's lane. A redirect adds others. */
export function messagesOf(trace: Trace): Map<number, EventId> {
  const passed = new Map<string, number>()
  return new Map(
    scriptFacts(trace, SENT).map(({ id, line, client }) => {
      const messages = trace.ids('command', client)
      let index = passed.get(client) ?? 0
      while (messages[index]! < id) index++
      passed.set(client, index + 1)
      return [line, messages[index]!]
    }),
  )
}

function awaitBeats(trace: Trace): Beat[] {
  return scriptFacts(trace, AWAITED)
    .slice(0, MOST_TOLD)
    .map(({ what, line, node, waitedMs, atUs }) => ({
      key: what,
      values: { line: String(line), node, waitedMs },
      atUs,
      events: [],
    }))
}

function commandBeats(trace: Trace): Beat[] {
  const messages = messagesOf(trace)
  return scriptFacts(trace, SENT)
    .slice(0, MOST_TOLD)
    .map(({ line, client, text, atUs }) => {
      return {
        key: 'command',
        values: { line: String(line), client, text },
        atUs,
        events: [messages.get(line)!],
      }
    })
}

function sayBeats(trace: Trace): Beat[] {
  return scriptFacts(trace, SAID)
    .slice(0, MOST_TOLD)
    .map(({ line, text, atUs }) => ({
      key: 'say',
      values: { line: String(line), text: literal(text) },
      atUs,
      events: [],
    }))
}

/** In the order of the lines, which decides between beats of one instant. */
function storyOf(trace: Trace): Beat[] {
  return [...commandBeats(trace), ...awaitBeats(trace), ...sayBeats(trace)].sort(
    (one, other) => Number(one.values!.line) - Number(other.values!.line),
  )
}

function shortened(text: string): string {
  const characters = Array.from(text)
  return characters.length > MARK_LENGTH ? `${characters.slice(0, MARK_LENGTH).join('')}…` : text
}

/** A line across all lanes, since the words are no one client's. */
function sayMarks(trace: Trace): Annotation[] {
  const lanes = trace.data.lanes.map(({ name }) => name)
  return scriptFacts(trace, SAID)
    .slice(0, MOST_TOLD)
    .map(({ text, atUs }) => {
      const values = { text: literal(shortened(text)) }
      return { key: 'said', values, tone: 'plain', lanes, fromUs: atUs, toUs: atUs }
    })
}

function mismatchMarks(trace: Trace): Annotation[] {
  const messages = messagesOf(trace)
  return scriptFacts(trace, EXPECT)
    .filter(({ isMet }) => !isMet)
    .slice(0, MOST_TOLD)
    .map(({ commandLine, expected }) => {
      const values = { expected: shortened(expected) }
      return { key: 'mismatch', values, tone: 'violation', event: messages.get(commandLine)! }
    })
}

function violationsOf(trace: Trace): Violation[] {
  const failed = scriptFacts(trace, EXPECT)
    .filter(({ isMet }) => !isMet)
    .map(({ id, atUs, line, expected, actual }): Violation => {
      return { kind: 'expect', atUs, events: [id], values: { line: String(line), expected, actual } }
    })
  const halt = scriptFacts(trace, HALT)[0]
  if (!halt) return failed
  const values = { ...LIMIT_VALUES, line: String(halt.line), stoppedLine: String(halt.stoppedLine) }
  return [...failed, { kind: halt.cause, atUs: halt.atUs, events: [halt.id], values }]
}

/** A script with no problems, as a scenario like any other. */
export function scriptScenario(script: Script): Scenario {
  return {
    related: [],
    id: 'script',
    params: {},
    variants: { default: { plan: () => planOf(script) } },
    check: ({ trace }) => ({
      violations: violationsOf(trace),
      evidence: [needs(trace.facts(EXPECT)[0], 'unchecked')],
    }),
    madeProgress: ({ trace }) => scriptFacts(trace, HALT)[0] === undefined,
    metrics: ({ trace, violations }) => ({
      commands: trace.facts(SENT).length,
      errors: trace.facts(REPLY).filter(({ detail }) => detail.isError).length,
      expectations: trace.facts(EXPECT).length,
      failedExpectations: violations.filter(({ kind }) => kind === 'expect').length,
    }),
    story: ({ trace }) => storyOf(trace),
    annotations: ({ trace }) => [...mismatchMarks(trace), ...sayMarks(trace)],
    picture: { kind: 'timeline' },
    validation: { level: 'exact', isScript: true },
    text: { en, zh },
  }
}
