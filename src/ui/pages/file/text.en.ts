export const en = {
  titles: {
    single: 'Outside clients on one node',
    sentinel: 'Outside clients on Sentinel',
    cluster: 'Outside clients on a cluster',
  },
  claim: 'It says that `faultline resp` served the model to outside clients, from {date}.',
  cannotRerun:
    'It cannot be run again or compared with real Redis, because Faultline does not have the clients’ programs.',
  cutShort: 'The record was full after {endMs}. The servers went on, and what happened later is not here.',
  noVerdict: 'This run has no verdict',
  whyNoVerdict:
    'Faultline does not know what these clients meant to do, so it shows what they sent and what they got.',
  noStory: 'The record has no fault and no failover.',
  commands: 'Commands from clients',
  connections: 'Connections from clients',
  ownCode: {
    onModel: 'A recorded run of your code in {file}, on Faultline’s model of Redis.',
    onReal: 'A recorded run of your code in {file}, on {server} ({platform}), from {date}.',
    ofProgram: 'A recorded run of a program, on Faultline’s model of Redis.',
    toEditor: 'Open in the editor',
    replayProgram: 'Export has its file. This command runs the code on your machine:',
    replay: 'The page does not run the code. To run it again, in that file’s folder:',
  },
  origin: 'the model with outside clients, from a file',
}
