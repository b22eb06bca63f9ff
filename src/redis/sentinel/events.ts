import { DataNode, type Instance } from './instance.ts'
import type { Watch } from './watch.ts'

export function typeOf(watch: Watch, instance: Instance): 'master' | 'slave' | 'sentinel' {
  if (instance === watch.master) return 'master'
  return instance instanceof DataNode ? 'slave' : 'sentinel'
}

/** Sentinel calls a master by its given name, a replica by its address, and a peer by its id. */
export function titleOf(watch: Watch, instance: Instance): string {
  return instance === watch.master ? watch.config.masterName : instance.title
}

/** How most events' messages begin: the instance, and then whose it is. */
export function introduce(watch: Watch, instance: Instance): string {
  const identify = (each: Instance): string => `${titleOf(watch, each)} ${each.name} ${each.port}`
  const owner = instance === watch.master ? '' : ` @ ${identify(watch.master)}`
  return `${typeOf(watch, instance)} ${identify(instance)}${owner}`
}
