export const en = {
  heading: 'Change it',
  reset: 'Reset',
  seed: 'Seed',
  nextSeed: 'Try another',
  exact: '{label}: exact value',
  units: { ms: 'ms', perSecond: '/s', count: '', ratio: '' },
}
