/* A worker's side of a job: compiles one file, stages its output, and sends the record. */
#ifndef OITC_CLI_JOB_H
#define OITC_CLI_JOB_H

/* Answers requests until the build closes the channel, which ends the worker. */
_Noreturn void serve_jobs(void);

#endif
