export const problemsEn = {
  'not-loaded': 'This run keeps no code. Run the file again with `npx faultline run`.',
  'does-not-build': '{cause}',
  'bad-definition': 'The default export must be what `defineScenario` gives. {cause}',
  'load-failed': 'Loading the file failed: {cause}',
  'load-stuck':
    'Loading the file never finished. A top-level `await` waits for something that does not come.',
  'other-host':
    'The code connects to {address}, which is none of the simulated Redis servers. Take the address from `servers`, or stand in for that service with `note` and `sleep`.',
  'not-simulated': 'The code uses {name}, which is not simulated. Stand in for it with `note` and `sleep`.',
}
