import { en as timeline } from '../timeline/text.en.ts'

export const en = {
  names: timeline.names,
  states: timeline.states,
  offset: 'offset {offset}',
  view: '{master} {health}',
  leading: 'leader · {health}',
  heldBy: 'lock: {holder}',
  free: 'lock: free',
  lag: 'lag {lagMs}',
  links: { broken: 'link down', cut: '✕ cut' },
  abstract: 'The lock service is an abstract model.',
}
