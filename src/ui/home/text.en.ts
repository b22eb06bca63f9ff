export const en = {
  title: 'See how Redis-backed systems fail',
  lead: 'Each scenario runs real client code on a model of Redis 7.0, here in your browser. Step through the failure, switch to a fix, and replay the same program on real Redis from the command line.',
  playground: 'Try your own commands in the playground',
  scenarios: 'Scenarios',
  variants: 'Variants',
}
