/* The parts of the frame benchmark. Each prints one table. */
#ifndef FRAME_BENCH_H
#define FRAME_BENCH_H

#include "fixture.h"

/* Only the rows whose label holds `filter`. */
void bench_frames(const char *filter);
void bench_passes(const char *filter);
void bench_loading(const char *filter);
void bench_traffic(const char *filter);
void bench_calls(const char *filter);
void bench_accuracy(const char *filter);
void bench_clusters(const char *filter);

/* The processor time of all threads, which other programs do not disturb; or, with a GPU, where
 * that says nothing, the time on the wall. Waits for GL first. */
double bench_seconds(void);

/* In rising order of cost, but for `sorted`, which is first. */
extern const oit_technique bench_techniques[6];

/* A table's first line, with a column for each of those. */
void print_techniques(const char *title);

double median(double *values, int count);

/* The text of one of the materials beside this file. */
const char *bench_material(const char *name);

#endif
