export const en = {
  export: 'Export',
  formats: { svg: 'Picture as SVG', png: 'Picture as PNG', json: 'Run as JSON' },
  program: 'Program as {file}',
  saveLive: 'Save the real run as JSON',
  notExported: 'Nothing was exported. {cause}',
  noPicture: 'Switch from the table of events to a picture first.',
  seed: 'seed {seed}',
  cursor: 'at {atMs}',
  modelled: 'Faultline’s model',
  modelOrigin: 'a model run, from a file',
  realOrigin: '{server}, from a file',

  open: 'Open a saved run…',
  openHint:
    'A JSON file from Export, or from the --save option of a command. You can also drop it on the page.',
  opening: 'Opening {fileName}…',
  notOpened: '{fileName} was not opened',
  cancel: 'Cancel',
  close: 'Close',
  noFile: 'Open a saved run',
  notServed: 'This address has no run any more. Run the command with `--open` again.',
  howToOpen:
    'Choose a run’s JSON file, or drop it on this page. The file stays on your machine, so a link or a reload does not bring it along.',

  openedFrom: 'Opened from the file {fileName}.',
  claimsModel: 'It says that it is a run of the model.',
  claimsReal: 'It says that it ran on {server} ({platform}) on {date}.',
  unverified: 'The events are the file’s. Anyone can edit a file, so it is no proof.',
  judges: {
    today: 'Today’s checkers judged these events, and reach the verdict that the file claims.',
    todayOnly:
      'The file holds no verdict, so this one is from today’s checkers. They may misread a run of an older model.',
    todayDisputed:
      'This is the verdict of today’s checkers. The file claims another verdict or other figures: {title}. {detail}',
    claimBorneOut:
      'The verdict, story and figures are the file’s own. Today’s checkers reach the same verdict.',
    claimDisputed:
      'The verdict, story and figures are the file’s own claim. Today’s checkers reach another verdict or other figures: {title}. {detail}',
    claimOnly:
      'The verdict, story and figures are the file’s own claim. Today’s checkers cannot judge these events.',
  },
  claimed: 'The file claims: {title}',
  noVerdict: 'This file has no verdict',
  whyNoVerdict:
    'It holds none of its own, and today’s checkers cannot judge its events. They are shown as they were saved.',
  aScript: 'Script',
  showClaim: 'Show it as it was saved',
  showToday: 'Show it as judged today',
  changes: {
    goneScenario: 'There is no scenario “{name}” any more.',
    goneVariant: 'The scenario has no variant “{name}” any more.',
    goneParam: 'The parameter {name} is gone.',
    newParam: 'The parameter {name} is new, and is taken to be {value}.',
    refused: '{cause}',
  },
  today: {
    checking: 'Comparing it with today’s model…',
    same: 'Today’s model gives the same run.',
    changed: 'Today’s model gives a different run: the model has changed since, or the file was edited.',
    agrees: 'Today’s model agrees with the file in every check. The two are side by side below.',
    differs: 'Today’s model differs from the file. The two are side by side below.',
    chance:
      'Chance decided this run: today’s model ends otherwise on its seed, and like the file on others. The two are side by side below.',
    notInvolved: 'In this run the clients sent no command to Redis, so there is nothing to compare.',
    unrunnable: 'Today’s model cannot make this run.',
    failed: 'It could not be compared with today’s model. {cause}',
  },
  comparison: 'Today’s model and the file',
  script: 'The script and its stored replies',
  toScenario: 'Run it on today’s model',
  toPlayground: 'Edit the script as a new draft',
}
