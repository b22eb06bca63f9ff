import { inProtocol } from '../../resp/protocol.ts'
import { isError, type Command, type Reply } from '../../resp/reply.ts'
import type { Exchange } from '../../scenario/runtime/routes.ts'
import { ruleOf } from '../rules/index.ts'
import { answersIn } from './transactions.ts'

/** The answers to each command's probes, in RESP2's types. A command is known by its identity, as two lines may have the same words. */
export type Probed = ReadonlyMap<Command, readonly Reply[]>

/** Plays the same commands on a new model, with some of them replaced. */
export type Replay = (replace: (command: Command) => Command) => Promise<readonly Exchange[]>

/**
 * Asks the model what it held when it gave each open reply. A probe only reads, as does the command whose place it takes,
 * so the replay goes as the run did, and the run itself is not disturbed.
 */
export async function probe(exchanges: readonly Exchange[], replay: Replay): Promise<Probed> {
  const asked = answersIn(exchanges)
    .filter(({ reply }) => !isError(reply))
    .map(({ command }) => ({
      command,
      left: ruleOf(command)?.probes?.(command) ?? [],
      answers: [] as Reply[],
    }))
    .filter(({ left }) => left.length > 0)
  // A command may have several probes, and a replay may stop early at the limit on output.
  for (let waiting = asked; waiting.length > 0; waiting = waiting.filter(({ left }) => left.length > 0)) {
    const probes = new Map(waiting.map(({ command, left }) => [command, left[0]!]))
    const replayed = answersIn(await replay((command) => probes.get(command) ?? command))
    const replies = new Map(replayed.map(({ command, reply }) => [command, inProtocol(reply, 2)]))
    const answered = waiting.filter(({ left }) => replies.has(left[0]!))
    if (answered.length === 0) break
    for (const { left, answers } of answered) answers.push(replies.get(left.shift()!)!)
  }
  return new Map(asked.map(({ command, answers }) => [command, answers]))
}
