import { authPassOf, passwordOf, valuesSetBy } from '../../scenario/passwords.ts'
import type { Plan } from '../../scenario/plan.ts'
import { cause } from '../../scenario/text/cause.ts'
import type { Wording } from '../../scenario/text/wording.ts'
import { PASSWORD_SETTINGS } from './allow-lists.ts'
import { commandsOf } from './vetting.ts'

/** A server may write a password back into its config file, and Sentinel does so unquoted. */
const ONE_PLAIN_WORD = /^[!#-&(-[\]-~]*$/

/** Why a plan's passwords cannot be staged on real processes, if they cannot. */
export function passwordRefusal({ topology, confinement }: Plan): Wording | undefined {
  const { nodes, sentinels } = topology
  const steps = confinement?.steps ?? []
  const setLater = (name: string): string[] => [
    ...steps.flatMap((step) => (step.kind === 'configure' && step.name === name ? [step.value] : [])),
    ...(confinement ? commandsOf(confinement) : []).flatMap(({ command }) => valuesSetBy(command, name)),
  ]
  for (const name of PASSWORD_SETTINGS) {
    const values = [...nodes.map(({ config }) => config?.[name] ?? ''), ...setLater(name)]
    if (!values.every((value) => ONE_PLAIN_WORD.test(value))) return cause('odd-password', { name })
  }
  // A confined node has its password in its one `user default` line, which a later line cannot replace.
  const late = steps.find((step) => step.kind === 'configure' && step.name === 'requirepass')
  if (late) return cause('late-password', { line: String(late.line) })
  const lockedOut = nodes.find(
    ({ replicaOf, config }) => replicaOf && (config?.masterauth ?? '') !== passwordOf(topology, replicaOf),
  )
  if (lockedOut) return cause('wrong-masterauth', { name: lockedOut.name, master: lockedOut.replicaOf! })
  if (!sentinels) return undefined
  if (sentinels.requirepass) return cause('sentinel-requirepass')
  // Confined Sentinels log in as a user of their own, so a password that is wrong for them would still let them in.
  const passwords = [...nodes.map(({ name }) => passwordOf(topology, name)), ...setLater('requirepass')]
  return passwords.every((each) => each === authPassOf(topology)) ? undefined : cause('wrong-auth-pass')
}
